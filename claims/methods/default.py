"""The default method: read the relevant passages, read them together if unsure, and reason."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from claims.reasoner.conclusion import Conclusion
from claims.reasoner.judge import judge, reach, with_voices
from claims.reasoner.weighing import REFUTED, SUPPORTED
from claims.reasoner.weights import REASONERS, load_weights
from claims.types import Depth, Judgement, MethodOptions
from evidence.ranking import Ranker
from evidence.stance.findings import declared_reading, interpret
from evidence.stance.heads import Head
from evidence.stance.reader import Measurements, Reader
from evidence.types import Findings, SourceText, Statement
from verifact.errors import InvalidInputError, ModelUnavailableError
from verifact.nlp.loading import LazyModel
from verifact.nlp.memo import Memo
from verifact.nlp.models import Models
from verifact.nlp.nli import NliModel

ABLATIONS = ("gate", "context", "cues", "heads", "joint", "parts", "voices", "limits")
"""What `MethodOptions.without` may name."""
UNSURE = (0.3, 0.8)
"""The automatic depth asks the large model when the likelier side's probability is in here."""

_NO_LARGE_MODEL = "The large model could not be loaded, so this check was made at the fast depth."
PROCESS_MEMO = Memo()


def is_unsure(conclusion: Conclusion) -> bool:
    return bool(UNSURE[0] <= conclusion.probabilities[[SUPPORTED, REFUTED]].max() < UNSURE[1])


class DefaultMethod:
    def __init__(self, models: Models, options: MethodOptions, memo: Memo = PROCESS_MEMO) -> None:
        self.models = models
        self.options = options
        self.weights = load_weights(options.weights)
        self.reasoner_name = options.reasoner or self.weights.best_reasoner
        _require("reasoner", [self.reasoner_name], tuple(REASONERS))
        _require("without", sorted(options.without), ABLATIONS)
        self.reasoner = self.weights.reasoners[self.reasoner_name]
        ranker = Ranker(models.embedder, models.reranker, memo, "limits" not in options.without)
        self.reader = Reader(ranker, models.nli, options.without)
        # A full reading most often follows a skim of the same sources.
        self._measure = lru_cache(maxsize=1)(self.reader.measure)

    def skim(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        return self._interpret(self._measure(statement, _unrated(sources)), sources)

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        measurements = self._measure(statement, _unrated(sources))
        findings = self._interpret(measurements, sources)
        if not self._goes_deeper(statement, findings):
            return findings
        try:
            deeper = self.reader.measure_jointly(statement, measurements, self.models.large_nli)
        except ModelUnavailableError:
            if self.options.depth == Depth.THOROUGH:
                raise
            return replace(findings, signals={"notes": [_NO_LARGE_MODEL]})
        return self._interpret(deeper, sources)

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        judgement = judge(statement, self._voiced(statement, findings), self.reasoner)
        name = f"{self.weights.name}/{self.reasoner_name}"
        return replace(
            judgement,
            notes=(*judgement.notes, *findings.signals.get("notes", ())),
            weights={"name": name, "digest": self.weights.digest},
        )

    def _goes_deeper(self, statement: Statement, findings: Findings) -> bool:
        if self.options.depth == Depth.FAST or "joint" in self.options.without:
            return False
        return self.options.depth == Depth.THOROUGH or is_unsure(
            reach(statement, self._voiced(statement, findings), self.reasoner)
        )

    def _voiced(self, statement: Statement, findings: Findings) -> Findings:
        findings = with_voices(statement, findings)
        if "voices" not in self.options.without:
            return findings
        apart = tuple(replace(r, voice=r.excerpt.source.id) for r in findings.readings)
        return replace(findings, readings=apart)

    def _interpret(self, measurements: Measurements, sources: Sequence[SourceText]) -> Findings:
        used: dict[str, LazyModel[Any]] = {}
        passage_head = joint_head = None
        if measurements.passages:
            passage_head = self._fitting(self.weights.passage_head, self.models.nli)
            used |= {role: self.models.by_role()[role] for role in ("embedder", "reranker", "nli")}
        if measurements.joint:
            joint_head = self._fitting(self.weights.joint_head, self.models.large_nli)
            used["large_nli"] = self.models.large_nli
        models = {role: model.describe() for role, model in used.items()}
        if passage_head or joint_head:
            models["stance_heads"] = {"name": self.weights.name, "revision": self.weights.digest}
        findings = interpret(measurements, passage_head, joint_head)
        declared = [declared_reading(s, s.declared_stance) for s in sources if s.declared_stance]
        return replace(findings, readings=(*declared, *findings.readings), models=models)

    def _fitting(self, head: Head, model: NliModel) -> Head | None:
        fits = head.revision == model.revision and "heads" not in self.options.without
        return head if fits else None


def _unrated(sources: Sequence[SourceText]) -> tuple[SourceText, ...]:
    return tuple(source for source in sources if source.declared_stance is None)


def _require(field: str, given: Sequence[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise InvalidInputError(
                f"{field} cannot be {name!r}. Choose from {', '.join(known)}.", field=field
            )
