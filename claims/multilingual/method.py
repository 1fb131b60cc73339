"""The default method for claims that are not in English."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from django.conf import settings

from claims.multilingual.reasoner import PoolingReasoner
from claims.multilingual.weights import SHIPPED, load_heads
from claims.reasoner.judge import judge, with_voices
from claims.reasoner.weights import Reasoner
from claims.types import Judgement, MethodOptions
from evidence.multilingual.reader import findings_of, measure, multilingual_reader
from evidence.stance.findings import declared_reading
from evidence.types import Findings, SourceText, Statement
from verifact.nlp.memo import Memo
from verifact.nlp.models import Models

_MEMO = Memo(capacity=4_000)


class MultilingualMethod:
    def __init__(self, models: Models, options: MethodOptions, memo: Memo = _MEMO) -> None:
        self._reader = multilingual_reader(models, memo, options.without)

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        unrated = [source for source in sources if source.declared_stance is None]
        rated = [declared_reading(s, s.declared_stance) for s in sources if s.declared_stance]
        findings = self._read(statement, unrated) if unrated else Findings()
        return replace(findings, readings=(*findings.readings, *rated))

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        return judge(statement, with_voices(statement, findings), cast(Reasoner, PoolingReasoner()))

    def _read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        reader = self._reader
        measurements = measure(reader, statement, sources)
        used = {"multilingual_embedder": reader.ranker.embedder.describe()}
        if not measurements.passages:
            return Findings(models=used)
        used["multilingual_nli"] = reader.nli.describe()
        path = Path(settings.VERIFACT_MULTILINGUAL_HEADS or SHIPPED).expanduser()
        heads, revision = load_heads(path)
        if fits := heads.general.revision == reader.nli.revision and "heads" not in reader.without:
            used["multilingual_heads"] = {"name": path.name, "revision": revision}
        return replace(findings_of(statement, measurements, heads if fits else None), models=used)
