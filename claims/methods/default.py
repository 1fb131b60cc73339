"""The default method: read the relevant passages in context, and weigh what they say."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from claims.types import Judgement, Label, MethodOptions
from evidence.ranking import Ranker, most_relevant
from evidence.types import (
    Excerpt,
    Findings,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from verifact.nlp.memo import Memo
from verifact.nlp.models import Models

_MEMO = Memo()


class DefaultMethod:
    def __init__(self, models: Models, options: MethodOptions) -> None:
        self.models = models
        self.options = options

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        ranker = Ranker(self.models.embedder, self.models.reranker, _MEMO)
        ranked = ranker.rank(statement, [s for s in sources if s.declared_stance is None])
        passages = most_relevant([p for p in ranked if p.relevance >= 0.4], 8)
        rows = _MEMO.represent(self.models.nli, [(p.premise, statement.text) for p in passages])
        readings = [
            Reading(
                p.excerpt,
                list(Stance)[row[:3].argmax()],
                StanceProbabilities(*np.exp(row[:3]).tolist()),
            )
            for p, row in zip(passages, rows, strict=True)
        ]
        readings += [
            Reading(
                Excerpt(s, 0, len(s.text), 1.0),
                s.declared_stance,
                StanceProbabilities(*(float(s.declared_stance == stance) for stance in Stance)),
            )
            for s in sources
            if s.declared_stance
        ]
        used = {"embedder": self.models.embedder, "nli": self.models.nli}
        return Findings(tuple(readings), models={role: m.describe() for role, m in used.items()})

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        votes = dict.fromkeys(Stance, 0.0)
        for reading in findings.readings:
            if (credibility := reading.excerpt.source.credibility).can_decide:
                sure = 1.0 if reading.set_by_editor else max(reading.probabilities)
                votes[reading.stance] += credibility.weight * sure
        support, refutation = votes[Stance.SUPPORTS], votes[Stance.REFUTES]
        scores = [support, refutation, 1.5 * min(support, refutation), 0.25]
        shares = {label: score / sum(scores) for label, score in zip(Label, scores, strict=True)}
        label = max(shares, key=shares.__getitem__)
        readings = sorted(findings.readings, key=lambda r: r.probabilities.discusses)
        return Judgement(
            label,
            shares[label],
            shares,
            support - refutation,
            "The passages were weighed by their publishers' credibility.",
            tuple(
                replace(r, voice=r.excerpt.source.credibility.domain or r.excerpt.source.id)
                for r in readings
            ),
        )
