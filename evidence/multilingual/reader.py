"""Read passages with the multilingual models, and give their output a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from evidence.cues import Cues
from evidence.multilingual.ranking import MultilingualRanker
from evidence.multilingual.wording import alignment
from evidence.ranking import Passage
from evidence.stance.findings import interpret
from evidence.stance.heads import Head
from evidence.stance.reader import Measurement, Measurements, Reader
from evidence.types import Findings, SourceText, Stance, Statement
from verifact.nlp.entities import find_names
from verifact.nlp.memo import Memo
from verifact.nlp.models import Models

_WITHOUT_A_NAME = {Stance.SUPPORTS: 0.6, Stance.REFUTES: 0.8}
"""The similarity that a side needs. Some names are translated, so none found is no proof."""


@dataclass(frozen=True)
class Heads:
    vietnamese: Head
    """For a Vietnamese passage on a Vietnamese claim, which is what it was trained on."""
    general: Head
    """For any other pair. It only recalibrates the model's three scores."""


def multilingual_reader(
    models: Models, memo: Memo, without: frozenset[str] = frozenset()
) -> Reader:
    ranker = MultilingualRanker(models.multilingual_embedder, None, memo)
    return Reader(ranker, models.multilingual_nli, without)


def measure(reader: Reader, statement: Statement, sources: Sequence[SourceText]) -> Measurements:
    """Each relevant passage alone, and the leading source's passages together."""
    passages = tuple(_with_cues(statement, m) for m in reader.measure(statement, sources).passages)
    leading = [
        m for m in passages if m.passage.excerpt.source is passages[0].passage.excerpt.source
    ]
    if len(leading) < 2 or "joint" in reader.without:
        return Measurements(passages)
    joint = reader.measure_jointly(statement, Measurements(tuple(leading)), reader.nli).joint
    return Measurements(passages, joint if joint and len(joint.members) > 1 else None)


def findings_of(statement: Statement, measurements: Measurements, heads: Heads | None) -> Findings:
    """Without `heads`, the model's own scores are used."""
    readings = tuple(
        reading
        for m in measurements.passages
        for reading in interpret(Measurements((m,)), _head(statement, m, heads), None).readings
    )
    if measurements.joint is None:
        return Findings(readings)
    return Findings(
        readings, interpret(measurements, None, heads.general if heads else None).signals
    )


def _head(statement: Statement, measurement: Measurement, heads: Heads | None) -> Head | None:
    if heads is None:
        return None
    is_vietnamese = statement.language == measurement.passage.excerpt.source.language == "vi"
    return heads.vietnamese if is_vietnamese else heads.general


def _with_cues(statement: Statement, measurement: Measurement) -> Measurement:
    cues, passage = measurement.cues or Cues({}), measurement.passage
    if statement.language != passage.excerpt.source.language:
        cues = _gated(statement, passage, cues)
    elif statement.language == "vi":
        aligned = alignment(statement.text, passage.premise, statement.language)
        cues = replace(cues, features={**cues.features, **aligned})
    parts = {t: _with_cues(replace(statement, text=t), m) for t, m in measurement.parts.items()}
    return replace(measurement, cues=cues, parts=parts)


def _gated(statement: Statement, passage: Passage, cues: Cues) -> Cues:
    """Across languages, one bridge is as near in meaning as another. Only names tell them apart."""
    names = find_names(statement.text, statement.language)
    if cues.features.get("names_found") or not any(name.is_certain for name in names):
        return cues
    similarity = passage.excerpt.similarity
    barred = {side for side, least in _WITHOUT_A_NAME.items() if similarity < least}
    if not barred:
        return cues
    return replace(cues, forced=None, barred=cues.barred | barred)
