"""The trained detector: how much each sentence is worth checking, from 0 to 1.

English is read by two heads whose logits are averaged: a small network over the embedder's token
states, and a linear model over words and word pairs. Other languages are read by a linear head on
the multilingual embedder, which places a translation where its English original would be.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from claims.detection.features import cue_rows, phrase_slots
from verifact.nlp.embedder import Embedder
from verifact.nlp.models import Models

Array = NDArray[np.float32]
Weights = dict[str, Array]

# Where F1 peaks on held-out training rows: see `train-detector --hold-out`.
THRESHOLD = 0.35
_LAYERS = (2, 4, 6)
_MAX_TOKENS = 96
_NETWORK_SHARE = 0.7
SHIPPED = Path(__file__).with_name("weights")
# Token states are large, so a long text is read a stretch at a time.
_STRETCH = 256


@dataclass(frozen=True)
class Scores:
    values: list[float]
    warning: str = ""


def score_sentences(texts: Sequence[str], *, models: Models, language: str) -> Scores:
    if not texts:
        return Scores([])
    embedder = models.embedder if language == "en" else models.multilingual_embedder
    head = _head_for(embedder, "english" if language == "en" else "multilingual")
    distinct = list(dict.fromkeys(texts))
    logits: list[float] = []
    for first in range(0, len(distinct), _STRETCH):
        logits += _logits(distinct[first : first + _STRETCH], embedder, head, language).tolist()
    chances = dict(zip(distinct, (1 / (1 + np.exp(-np.array(logits)))).tolist(), strict=True))
    warning = (
        f"The claim detector was not trained for the model in {embedder.setting}, so it judged "
        "by wording alone and may have missed claims. Run `verifact train-detector`."
    )
    return Scores([chances[text] for text in texts], "" if head else warning)


def trained_here() -> Path:
    """Where `train-detector` puts heads for an embedder other than the default."""
    return Path(settings.VERIFACT_HOME) / "detector"


def read_tokens(embedder: Embedder, texts: Sequence[str]) -> list[Array]:
    return embedder.token_states(texts, layers=_LAYERS, max_tokens=_MAX_TOKENS)


def english_logits(
    wording: Weights,
    network: Weights,
    texts: Sequence[str],
    states: Sequence[NDArray[np.floating]],
    cues: Array,
) -> Array:
    by_network = np.array([_network_logit(network, *row) for row in zip(states, cues, strict=True)])
    by_wording = _phrase_logits(wording, texts, cues)
    return (_NETWORK_SHARE * by_network + (1 - _NETWORK_SHARE) * by_wording).astype(np.float32)


def _logits(texts: list[str], embedder: Embedder, head: Weights | None, language: str) -> Array:
    cues = cue_rows(texts, language)
    wording = _load(SHIPPED / "wording.safetensors")
    if head is None:
        is_english = language == "en"
        return (
            _phrase_logits(wording, texts, cues) if is_english else _linear(wording, "cues", cues)
        )
    if language == "en":
        return english_logits(wording, head, texts, read_tokens(embedder, texts), cues)
    return _linear(head, "meaning", np.hstack([embedder.embed(texts), cues]))


def _network_logit(weights: Weights, states: NDArray[np.floating], cues: Array) -> float:
    """`training.network.Network`, without torch and for one sentence."""
    tokens = np.maximum(_linear(weights, "project", states.astype(np.float32)), 0)
    padded = np.pad(tokens, ((1, 1), (0, 0)))
    windows = np.hstack([padded[:-2], tokens, padded[2:]])
    tokens = tokens + np.maximum(_linear(weights, "mix", windows), 0)
    return float(_linear(weights, "decide", np.hstack([tokens.max(0), tokens.mean(0), cues]))[0])


def _phrase_logits(weights: Weights, texts: Sequence[str], cues: Array) -> Array:
    slots = [phrase_slots(text) for text in texts]
    sums = [weights["phrases.slots"][found].sum() / max(len(found), 1) ** 0.5 for found in slots]
    return np.array(sums, np.float32) + _linear(weights, "phrases", cues)


def _linear(weights: Weights, name: str, rows: Array) -> Array:
    return rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]


def _head_for(embedder: Embedder, name: str) -> Weights | None:
    """A head means nothing on another embedder, so its file is named for the revision."""
    paths = (
        folder / f"{name}-{embedder.revision}.safetensors" for folder in (trained_here(), SHIPPED)
    )
    return next((_load(path) for path in paths if path.is_file()), None)


@cache
def _load(path: Path) -> Weights:
    from safetensors.numpy import load_file

    return {name: values.astype(np.float32) for name, values in load_file(path).items()}
