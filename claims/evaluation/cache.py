"""Findings kept on disk, so that a run resumes and a repeat needs no model."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings

from claims.methods import build_method
from claims.types import Judgement, MethodOptions
from evidence.types import Findings, SourceText, Statement
from verifact.nlp.models import Models
from verifact.nlp.text import digest
from verifact.serial import from_json, to_json

_ROOT = Path(__file__).resolve().parents[2]
# The code and trained weights that reading depends on. A change in any starts a new cache.
_READING_CODE = (
    "verifact/nlp",
    "evidence/cues",
    "evidence/stance",
    "evidence/independence.py",
    "evidence/ranking.py",
    "claims/methods",
    "claims/multilingual",
    "claims/reasoner",
    "evidence/multilingual",
)


@cache
def code_revision() -> str:
    checksum = hashlib.sha256()
    for place in (_ROOT / name for name in _READING_CODE):
        for file in sorted([place, *place.rglob("*")]):
            if file.is_file() and "__pycache__" not in file.parts:
                checksum.update(file.read_bytes())
    return checksum.hexdigest()[:16]


class CachingMethod:
    """A method whose slow step is remembered. Deciding is always done afresh."""

    def __init__(self, options: MethodOptions, models: Models, folder: Path, *, fresh: bool):
        self.hits = 0
        self._method = build_method(options, models)
        self.options, self._models = options, models
        self._folder, self._fresh = folder, fresh

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        path = self._folder / f"{self._key(statement, sources)}.json"
        if not self._fresh and (findings := self._load(path)):
            self.hits += 1
            return findings
        findings = self._method.read(statement, sources)
        self._folder.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.part")
        unfinished.write_text(json.dumps(to_json(findings)))
        unfinished.replace(path)
        return findings

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        return self._method.decide(statement, findings)

    def _key(self, statement: Statement, sources: Sequence[SourceText]) -> str:
        names = [settings.VERIFACT_RUNTIME, *(m.name for m in self._models.by_role().values())]
        inputs = [self._own_weights, asdict(self.options), asdict(statement), *map(asdict, sources)]
        written = json.dumps(inputs, default=_plain)
        return digest(code_revision(), *names, written)

    def _load(self, path: Path) -> Findings | None:
        try:
            findings = from_json(Findings, json.loads(path.read_text()))
        except (OSError, ValueError):
            return None
        revisions = self._revisions
        is_current = all(
            revisions.get(used.get("name", ""), used.get("revision")) == used.get("revision")
            for used in findings.models.values()
        )
        return findings if is_current else None

    @cached_property
    def _own_weights(self) -> str:
        """A file of trained weights can be trained again under the same name."""
        names = (self.options.weights, settings.VERIFACT_MULTILINGUAL_HEADS)
        files = (Path(name).expanduser() for name in names)
        return "".join(hashlib.sha256(f.read_bytes()).hexdigest() for f in files if f.is_file())

    @cached_property
    def _revisions(self) -> dict[str, str]:
        """Of the models on this machine. A folder's weights can change under the same name."""
        present = (m.describe() for m in self._models.by_role().values() if m.local_folder())
        return {model["name"]: model["revision"] for model in present}


def _plain(value: object) -> object:
    return sorted(value) if isinstance(value, frozenset) else str(value)
