"""Give each claim another claim's evidence. A method that reads it should then decide nothing."""

import random
from collections.abc import Sequence

import numpy as np

from verifact.errors import InvalidInputError
from verifact.nlp.embedder import Vectors
from verifact.nlp.keywords import words


def random_donors(claims: Sequence[str], seed: int) -> list[int]:
    """For each claim, the index of a differently worded one."""
    wordings, chance = _wordings(claims), random.Random(seed)
    donors = []
    for wording in wordings:
        while wordings[donor := chance.randrange(len(wordings))] == wording:
            continue
        donors.append(donor)
    return donors


def nearest_donors(claims: Sequence[str], vectors: Vectors) -> list[int]:
    """For each claim, the index of the differently worded one whose vector is nearest."""
    wordings = np.array(_wordings(claims))
    return [
        int(np.where(wordings == wording, -np.inf, vectors @ vector).argmax())
        for wording, vector in zip(wordings, vectors, strict=True)
    ]


def _wordings(claims: Sequence[str]) -> list[int]:
    """A number for each claim, the same for claims that have the same words."""
    numbers: dict[tuple[str, ...], int] = {}
    wordings = [numbers.setdefault(tuple(words(claim)), len(numbers)) for claim in claims]
    if len(numbers) < 2:
        raise InvalidInputError("Swapping evidence needs two different claims.", field="swap")
    return wordings
