"""Fit the detector's heads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from claims.detection import scoring
from claims.detection.features import PHRASE_SLOTS, cue_rows, phrase_slots
from claims.detection.scoring import Array, Weights
from claims.detection.training import corpus
from claims.detection.training.corpus import Sentences
from claims.detection.training.network import fit_network
from verifact.nlp.embedder import Embedder
from verifact.nlp.memo import DiskMemo
from verifact.nlp.models import Models
from verifact.nlp.text import digest

HELD_OUT = 3_000
_CACHED_TOGETHER = 2_500
# A linear head on 384 numbers has learnt what it can from this many.
_MULTILINGUAL_DEBATES = 5_000
_MULTILINGUAL_FACTS = 700


@dataclass(frozen=True)
class _Rows:
    texts: list[str]
    labels: Array
    importance: Array
    cues: Array

    @classmethod
    def of(cls, *sets: Sentences) -> "_Rows":
        texts = [text for part in sets for text in part.texts]
        labels = np.array([label for part in sets for label in part.labels], np.float32)
        importance = np.array([part.weight for part in sets for _ in part.texts], np.float32)
        return cls(texts, labels, importance, cue_rows(texts, "en"))

    def __getitem__(self, span: slice) -> "_Rows":
        return _Rows(self.texts[span], self.labels[span], self.importance[span], self.cues[span])


def train(*, data: Path, models: Models, out: Path, cache: Path) -> Iterator[Path]:
    """Yields each file as it is written."""
    debates, facts = corpus.debates(data), corpus.reference_facts(data)
    written = corpus.written_examples()
    out.mkdir(parents=True, exist_ok=True)

    rows = _Rows.of(debates, facts, written)
    yield _save(_fit_wording(rows), out / "wording.safetensors")

    states = _token_states(models.embedder, (debates, facts, written), cache)
    network = fit_network(states, rows.cues, rows.labels, rows.importance)
    yield _save(network, out / f"english-{models.embedder.revision}.safetensors")

    embedder = models.multilingual_embedder
    rows = _Rows.of(debates.first(_MULTILINGUAL_DEBATES), facts.first(_MULTILINGUAL_FACTS), written)
    vectors = DiskMemo(cache / "vectors.sqlite3").embed(embedder, rows.texts)
    meaning = _fit_linear("meaning", np.hstack([vectors, rows.cues]), rows, strength=3)
    yield _save(meaning, out / f"multilingual-{embedder.revision}.safetensors")


def f1_by_threshold(*, data: Path, models: Models, cache: Path) -> dict[float, float]:
    """F1 on debate rows that are kept out of this fit. It is how the threshold is chosen."""
    sets = (corpus.debates(data), corpus.reference_facts(data), corpus.written_examples())
    rows, states = _Rows.of(*sets), _token_states(models.embedder, sets, cache)
    held, kept = rows[:HELD_OUT], rows[HELD_OUT:]
    network = fit_network(states[HELD_OUT:], kept.cues, kept.labels, kept.importance)
    logits = scoring.english_logits(
        _fit_wording(kept), network, held.texts, states[:HELD_OUT], held.cues
    )
    chances = 1 / (1 + np.exp(-logits))
    thresholds = [step / 20 for step in range(4, 13)]
    return {cut: float(f1_score(held.labels, chances >= cut)) for cut in thresholds}


def _fit_wording(rows: _Rows) -> Weights:
    slots = [phrase_slots(text) for text in rows.texts]
    phrases = sparse.csr_matrix(
        (
            [len(found) ** -0.5 for found in slots for _ in found],
            [slot for found in slots for slot in found],
            np.cumsum([0, *map(len, slots)]),
        ),
        shape=(len(slots), PHRASE_SLOTS),
    )
    weights = _fit_linear("phrases", sparse.hstack([phrases, rows.cues]).tocsr(), rows, strength=6)
    both = weights["phrases.weight"]
    weights |= {"phrases.slots": both[:PHRASE_SLOTS], "phrases.weight": both[PHRASE_SLOTS:]}
    return weights | _fit_linear("cues", rows.cues, rows, strength=1)


def _fit_linear(name: str, features: Any, rows: _Rows, *, strength: float) -> Weights:
    model = LogisticRegression(C=strength, solver="liblinear", random_state=0)
    model.fit(features, rows.labels, rows.importance)
    return {f"{name}.weight": model.coef_[0], f"{name}.bias": model.intercept_}


def _token_states(
    embedder: Embedder, sets: Sequence[Sentences], cache: Path
) -> list[NDArray[np.float16]]:
    cache.mkdir(parents=True, exist_ok=True)
    states: list[NDArray[np.float16]] = []
    for part in sets:
        for first in range(0, len(part.texts), _CACHED_TOGETHER):
            texts = part.texts[first : first + _CACHED_TOGETHER]
            path = cache / f"{digest(embedder.revision, 'states', *texts)[:24]}.npz"
            if not path.exists():
                read = scoring.read_tokens(embedder, texts)
                unfinished = path.with_suffix(".part.npz")
                lengths = [len(rows) for rows in read]
                np.savez(unfinished, rows=np.concatenate(read).astype(np.float16), lengths=lengths)
                unfinished.rename(path)
            with np.load(path) as stored:
                states += np.split(stored["rows"], np.cumsum(stored["lengths"])[:-1])
    return states


def _save(weights: Weights, path: Path) -> Path:
    save_file({name: values.astype(np.float16) for name, values in weights.items()}, path)
    path.chmod(0o644)
    return path
