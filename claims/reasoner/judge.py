"""Decide a claim from its findings, and set out why."""

from collections.abc import Sequence
from dataclasses import replace

from claims.methods.net_score import net_score
from claims.reasoner.conclusion import Conclusion, conclude, joint_witnesses
from claims.reasoner.exhibits import Exhibit, Record, counts, make_record, names_in
from claims.reasoner.reasons import notes_on, reason_for
from claims.reasoner.weighing import weight_of
from claims.reasoner.weights import Reasoner
from claims.types import Judgement, Label, Part
from evidence.graph import build_graph
from evidence.independence import assign_voices
from evidence.types import Excerpt, Findings, Reading, Stance, Statement
from verifact.nlp.clauses import split_claim

_TOGETHER_NOTE = "It takes this side when read together with the other leading passages."


def judge(statement: Statement, findings: Findings, reasoner: Reasoner) -> Judgement:
    """`findings` carry their voices: see `with_voices`."""
    conclusion = reach(statement, findings, reasoner)
    readings = _most_telling_first(_cited(findings.readings, conclusion), conclusion)
    parts = conclusion.parts
    return Judgement(
        label=conclusion.label,
        confidence=conclusion.confidence,
        probabilities=dict(zip(Label, conclusion.probabilities.tolist(), strict=True)),
        net_score=net_score(readings),
        reason=reason_for(conclusion, readings),
        readings=readings,
        parts=tuple(Part(text, part.label, part.confidence) for text, part in parts.items()),
        graph=build_graph(
            statement,
            readings,
            {text: [e.reading for e in part.record.exhibits] for text, part in parts.items()},
        ),
        pivotal_sources=_pivotal_sources(findings, conclusion, reasoner),
        notes=notes_on(statement, readings),
    )


def with_voices(statement: Statement, findings: Findings) -> Findings:
    """The findings as they were read, grouped into voices. Judged readings may be passed again."""
    readings = [_as_read(reading) for reading in findings.readings]
    return replace(findings, readings=assign_voices(statement, readings))


def record_of(statement: Statement, findings: Findings) -> Record:
    exhibits = [Exhibit.of(reading) for reading in findings.readings if counts(reading)]
    return make_record(exhibits, findings.signals, names_in(statement.text, statement.language))


def reach(statement: Statement, findings: Findings, reasoner: Reasoner) -> Conclusion:
    was_split = any("parts" in reading.signals for reading in findings.readings)
    parts = split_claim(statement.text, statement.language) if was_split else []
    return conclude(record_of(statement, findings), reasoner, parts)


def _pivotal_sources(
    findings: Findings, conclusion: Conclusion, reasoner: Reasoner
) -> dict[str, Label]:
    record = conclusion.record
    pivotal = {}
    for source_id in sorted({exhibit.reading.excerpt.source.id for exhibit in record.exhibits}):
        rest = [e for e in record.exhibits if e.reading.excerpt.source.id != source_id]
        remaining = make_record(rest, findings.signals, record.claim_names)
        label = conclude(remaining, reasoner, list(conclusion.parts)).label
        if label != conclusion.label:
            pivotal[source_id] = label
    return pivotal


def _cited(readings: Sequence[Reading], conclusion: Conclusion) -> list[Reading]:
    """Show the side of passages that decided jointly, or that decided a part of the claim."""
    record = conclusion.record
    changes: dict[Excerpt, tuple[Stance, str]] = {}
    for side in conclusion.sides:
        witnesses = [(exhibit, _TOGETHER_NOTE) for exhibit in joint_witnesses(record, side)]
        for text, part in conclusion.parts.items():
            if side in part.sides:
                note = f"It {side} the part “{text}”"
                witnesses += [(exhibit, note) for exhibit in part.record.taking(side)]
        if not record.taking(side):
            changes |= {exhibit.reading.excerpt: (side, note) for exhibit, note in witnesses}
    return [
        _restated(reading, *changes[reading.excerpt]) if reading.excerpt in changes else reading
        for reading in readings
    ]


def _restated(reading: Reading, stance: Stance, note: str) -> Reading:
    signals = {**reading.signals, "as_read": {"stance": reading.stance.value, "note": note}}
    return replace(reading, stance=stance, notes=(*reading.notes, note), signals=signals)


def _as_read(reading: Reading) -> Reading:
    if not (before := reading.signals.get("as_read")):
        return reading
    return replace(
        reading,
        stance=reading.stance if reading.set_by_editor else Stance(before["stance"]),
        notes=tuple(note for note in reading.notes if note != before["note"]),
        signals={name: value for name, value in reading.signals.items() if name != "as_read"},
    )


def _most_telling_first(readings: Sequence[Reading], conclusion: Conclusion) -> tuple[Reading, ...]:
    def order(reading: Reading) -> tuple[object, ...]:
        exhibit, excerpt = Exhibit.of(reading), reading.excerpt
        takes_a_side = reading.stance != Stance.DISCUSSES
        force = exhibit.relevance * (1.2 - exhibit.probabilities.discusses)
        return (
            not counts(reading),
            reading.stance not in conclusion.sides,
            not takes_a_side,
            -force * (weight_of(exhibit) if takes_a_side else 1.0),
            exhibit.key,
            excerpt.source.id,
            excerpt.start,
        )

    return tuple(sorted(readings, key=order))
