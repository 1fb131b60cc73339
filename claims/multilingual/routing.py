"""Send each claim and source to the models that can read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from claims.types import Judgement, Method, MethodOptions, Read, Skimmer
from evidence.types import Findings, Origin, SourceText, Statement
from verifact.errors import ModelUnavailableError
from verifact.nlp.entities import find_names, missing_names
from verifact.nlp.keywords import words
from verifact.nlp.language import MEASURED_LANGUAGES
from verifact.nlp.models import Models
from verifact.nlp.phrases import word_set

_UNREAD = "unread_languages"
_ONLY_ENGLISH = word_set("the and from with that which where were this been")
_ENGLISH_SHARE = 0.03
_SAMPLE_CHARS = 3000


class LanguageRouter:
    """An English claim is decided by `english`, which also reads all its English sources."""

    def __init__(self, english: Method, models: Models, options: MethodOptions) -> None:
        self._english, self._models, self._options = english, models, options

    @cached_property
    def multilingual(self) -> Method:
        from claims.multilingual.method import MultilingualMethod

        return MultilingualMethod(self._models, self._options)

    def skim(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        english = self._english
        return self._route(
            statement, sources, english.skim if isinstance(english, Skimmer) else english.read
        )

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        return self._route(statement, sources, self._english.read)

    def _route(
        self, statement: Statement, sources: Sequence[SourceText], read_english: Read
    ) -> Findings:
        if statement.language != "en":
            return self.multilingual.read(statement, sources)
        foreign = [s for s in sources if _is_foreign(s) and not _is_stray(statement, s)]
        findings = read_english(statement, [s for s in sources if not _is_foreign(s)])
        if not foreign:
            return findings
        try:
            more = self.multilingual.read(statement, foreign)
        except ModelUnavailableError:
            # With nothing else read, carrying on would pass an outage off as a lack of evidence.
            if not findings.readings:
                raise
            unread = sorted({source.language for source in foreign})
            return replace(findings, signals={**findings.signals, _UNREAD: unread})
        return replace(
            findings,
            readings=findings.readings + more.readings,
            models={**findings.models, **more.models},
        )

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        method = self._english if statement.language == "en" else self.multilingual
        judgement = method.decide(statement, findings)
        return replace(judgement, notes=(*judgement.notes, *_notes(statement, findings)))


def _is_foreign(source: SourceText) -> bool:
    if source.language == "en" or source.declared_stance:
        return False
    # English that quotes another script, or lists foreign names, is often detected as foreign.
    found = words(source.text[:_SAMPLE_CHARS])
    return sum(word in _ONLY_ENGLISH for word in found) < _ENGLISH_SHARE * len(found)


def _is_stray(statement: Statement, source: SourceText) -> bool:
    """An English search of the library finds foreign passages by chance too.

    One that has none of the claim's names is not worth loading two more models for.
    """
    if source.origin is not Origin.LIBRARY:
        return False
    text = " ".join([source.title, *(source.text[start:end] for start, end in source.spans)])
    return len(missing_names(statement.text, text)) >= len(find_names(statement.text))


def _notes(statement: Statement, findings: Findings) -> Iterator[str]:
    sources = (reading.excerpt.source for reading in findings.readings)
    languages = {statement.language, *(s.language for s in sources if _is_foreign(s))}
    if unmeasured := sorted(languages - set(MEASURED_LANGUAGES)):
        yield (
            f"Accuracy in {_named(unmeasured)} has not been measured, so treat the verdict and "
            "its confidence with care."
        )
    if unread := findings.signals.get(_UNREAD):
        yield (
            f"Sources in {_named(unread)} were not read, because the multilingual models could "
            "not be loaded."
        )


def _named(codes: Sequence[str]) -> str:
    from django.conf.locale import LANG_INFO

    others = {"zh": "Chinese", "gu": "Gujarati", "si": "Sinhala", "am": "Amharic", "tl": "Tagalog"}
    names = (LANG_INFO.get(code, {}).get("name") or others.get(code, code) for code in codes)
    return " and ".join(map(str, names))
