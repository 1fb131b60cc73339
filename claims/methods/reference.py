"""VeriFact's original recipe, kept unchanged as the baseline for accuracy and speed."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from claims.methods.net_score import CONFIDENCE_SIGNAL, net_score, reading_score
from claims.types import Judgement, Label
from evidence.cues import events, relations
from evidence.cues.scene import Scene
from evidence.types import (
    Excerpt,
    Findings,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from verifact.nlp.embedder import Vectors
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import keywords
from verifact.nlp.models import Models
from verifact.nlp.phrases import Phrases
from verifact.nlp.sentences import Span, split_sentences

MAX_QUERIES = 10
SOURCES_AT_A_TIME = 3
SOURCE_CHARS = 10_000
MAX_SENTENCES = 50
MIN_SENTENCE_CHARS = 20
MIN_SIMILARITY = 0.25
TEMPERATURE = 1.3
THRESHOLDS = {Stance.SUPPORTS: 0.50, Stance.REFUTES: 0.40}
VIOLENCE_THRESHOLD = 0.70
KINSHIP_THRESHOLD = 0.80
ATTEMPT_CONFIDENCE = 0.75
RELATIVE_CONFIDENCE = 0.85
DECIDING_SCORE = 0.35

_VIOLENCE = Phrases(
    en=r"""die[sd]? | dead | deaths? | kill\w* | murder\w* | assassinat\w+ | shot | shooting
        | stabb\w+ | attack\w* | bomb\w* | executed | massacre\w*"""
)
_KINSHIP = Phrases(
    en="""father | mother | parents? | sons? | daughters? | brothers? | sisters? | siblings? | wife
        | husband | spouse | married | uncle | aunt | cousin | nephew | niece
        | grand(?:father|mother|son|daughter)"""
)


def reference_queries(statement: Statement) -> list[str]:
    """The claim, its names, its keywords, and variants that seek a debunk."""
    claim, language = statement.text, statement.language
    names = list(dict.fromkeys(name.text for name in find_names(claim, language)))
    terms = " ".join(keywords(claim, language, 8))
    debunks = [f"{claim} fact check", f"{terms} hoax", f"{terms} debunked"]
    queries = [claim, " ".join(names), terms, *debunks, *names]
    return list(dict.fromkeys(filter(None, map(str.strip, queries))))[:MAX_QUERIES]


class ReferenceMethod:
    def __init__(self, models: Models) -> None:
        self.embedder = models.reference_embedder
        self.nli = models.reference_nli

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        if not sources:
            return Findings()
        claim_vector = self.embedder.embed([statement.text])[0]
        with ThreadPoolExecutor(SOURCES_AT_A_TIME) as pool:
            readings = list(pool.map(partial(self._read_one, statement, claim_vector), sources))
        return Findings(
            tuple(filter(None, readings)),
            models={"embedder": self.embedder.describe(), "nli": self.nli.describe()},
        )

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        score = net_score(findings.readings)
        label, reason = _label(score, has_evidence=bool(findings.readings))
        confidence = 1 / (1 + math.exp(-abs(score)))
        rest = (1 - confidence) / (len(Label) - 1)
        ranked = sorted(findings.readings, key=lambda r: (-abs(reading_score(r)), r.excerpt.quote))
        return Judgement(
            label,
            confidence,
            {each: confidence if each is label else rest for each in Label},
            score,
            reason,
            # This method knows nothing of copies: each source is a voice.
            tuple(replace(r, voice=f"source:{r.excerpt.source.id}") for r in ranked),
        )

    def _read_one(
        self, statement: Statement, claim_vector: Vectors, source: SourceText
    ) -> Reading | None:
        if source.declared_stance:
            return _ruled(Excerpt(source, 0, len(source.text), 1.0), source.declared_stance, 1.0)
        spans = _sentences(source)
        if not spans:
            return None
        similarities = self.embedder.embed([source.text[a:b] for a, b in spans]) @ claim_vector
        nearest = int(similarities.argmax())
        excerpt = Excerpt(source, *spans[nearest], float(similarities[nearest]))
        if excerpt.similarity < MIN_SIMILARITY:
            return _ruled(excerpt, Stance.DISCUSSES, 1.0)
        return _by_rule(statement, excerpt) or self._by_model(statement, excerpt)

    def _by_model(self, statement: Statement, excerpt: Excerpt) -> Reading:
        row = self.nli.predict([(excerpt.quote, statement.text)])[0]
        probabilities = StanceProbabilities(*row.tolist())
        stance = list(Stance)[int(row.argmax())]
        confidence = max(probabilities) ** (1 / TEMPERATURE)
        if stance in THRESHOLDS and confidence < _threshold(statement.text, stance):
            stance = Stance.DISCUSSES
        return Reading(excerpt, stance, probabilities, signals={CONFIDENCE_SIGNAL: confidence})


def _sentences(source: SourceText) -> list[Span]:
    """Of a library document, the passages that the search picked are the source."""
    spans: list[Span] = []
    room = SOURCE_CHARS
    for start, end in source.spans or [Span(0, len(source.text))]:
        text = source.text[start : min(end, start + room)]
        room -= len(text)
        sentences = split_sentences(text, source.language)
        spans += [Span(start + a, start + b) for a, b in sentences if b - a > MIN_SENTENCE_CHARS]
    return spans[:MAX_SENTENCES]


def _threshold(claim: str, stance: Stance) -> float:
    if _KINSHIP.search(claim, "en"):
        return KINSHIP_THRESHOLD
    return VIOLENCE_THRESHOLD if _VIOLENCE.search(claim, "en") else THRESHOLDS[stance]


def _by_rule(statement: Statement, excerpt: Excerpt) -> Reading | None:
    scene = Scene(statement, excerpt)
    for cue in events.read(scene):
        if cue.barred:
            stance = Stance.DISCUSSES if cue.name == "planned" else Stance.REFUTES
            return _ruled(excerpt, stance, ATTEMPT_CONFIDENCE, cue.note)
    if relations.names_another_relative(scene):
        note = "The source names a different relative."
        return _ruled(excerpt, Stance.REFUTES, RELATIVE_CONFIDENCE, note)
    return None


def _ruled(excerpt: Excerpt, stance: Stance, confidence: float, *notes: str) -> Reading:
    shares = (confidence if each is stance else (1 - confidence) / 2 for each in Stance)
    return Reading(excerpt, stance, StanceProbabilities(*shares), notes)


def _label(score: float, *, has_evidence: bool) -> tuple[Label, str]:
    if not has_evidence:
        return Label.NOT_ENOUGH_EVIDENCE, "No evidence was found."
    opening = f"The weighted sum of the sources is {score:+.2f}"
    if score > DECIDING_SCORE:
        return Label.SUPPORTED, f"{opening}, above +{DECIDING_SCORE}."
    if score < -DECIDING_SCORE:
        return Label.REFUTED, f"{opening}, below -{DECIDING_SCORE}."
    return Label.CONFLICTING, f"{opening}, between -{DECIDING_SCORE} and +{DECIDING_SCORE}."
