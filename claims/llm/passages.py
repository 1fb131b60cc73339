"""The passages that the LLM may see, and whether a quotation is really in one."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.conf import settings

from claims.llm.assistant import Assistant
from evidence.cues.framing_words import INSTRUCTIONS
from evidence.models import Snapshot
from evidence.types import Reading, Stance
from verifact.llm.errors import TooLongError
from verifact.llm.replies import Shape
from verifact.nlp.text import normalise

MAX_PASSAGES = 8
MAX_TITLE_CHARACTERS = 120

Passages = Mapping[int, Reading]
"""By citation number."""

_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”„', "-‐‑–") for mark in marks}


def showable(readings: Sequence[Reading]) -> Passages:
    """Those that count, less any from a page that addresses a model or from a partner."""
    sources = {reading.excerpt.source.id: reading.excerpt.source for reading in readings}
    withheld = {
        source.id
        for source in sources.values()
        for language in {source.language, "en"}
        if INSTRUCTIONS.search(f"{source.title}\n{source.text}", language)
    }
    if not settings.VERIFACT_LLM_PARTNER_DOCUMENTS:
        private = Snapshot.objects.filter(public_id__in=sources, owner_partner__isnull=False)
        withheld.update(private.values_list("public_id", flat=True))
    fit = [
        (number, reading)
        for number, reading in enumerate(readings, start=1)
        if reading.voice
        and reading.excerpt.source.credibility.can_decide
        and reading.excerpt.source.id not in withheld
    ]
    # The best passage of each stance goes first, so that no cut leaves out a side.
    leaders = {next((n for n, r in fit if r.stance is stance), 0) for stance in Stance}
    return dict(sorted(fit, key=lambda pair: pair[0] not in leaders)[:MAX_PASSAGES])


def ask_about(
    assistant: Assistant,
    passages: Passages,
    instructions: str,
    data: Mapping[str, Any],
    shape: type[Shape],
    more: Callable[[Reading], Mapping[str, str]] = lambda reading: {},
) -> Shape:
    """Asks again with half the passages for as long as the prompt is too long."""
    rows = [{"number": n, **_shown(reading), **more(reading)} for n, reading in passages.items()]
    while True:
        try:
            return assistant.ask(instructions, {**data, "passages": rows}, shape)
        except TooLongError:
            if len(rows) <= 2:
                raise
            rows = rows[: max(len(rows) // 2, 2)]


def locate(quotation: str, passage: str) -> str:
    """The passage's own wording of it, or "". Only spacing, case and mark styles may differ."""
    pieces = normalise(quotation).strip().rstrip(".,").split()
    if not pieces or len(quotation) > 2 * len(passage):
        return ""
    pattern = r"\s+".join(
        "".join(_ALIKE.get(letter) or re.escape(letter) for letter in piece) for piece in pieces
    )
    # It may not begin or end inside a word or a number: "5" is not in "2.5" or in "5,000".
    found = re.search(rf"(?<!\w)(?<!\d[.,]){pattern}(?!\w|[.,]\d)", passage, re.IGNORECASE)
    return found[0] if found else ""


def _shown(reading: Reading) -> dict[str, str]:
    source = reading.excerpt.source
    return {
        "publisher": source.credibility.publisher or source.credibility.domain,
        "title": source.title[:MAX_TITLE_CHARACTERS],
        "published": str(source.published or ""),
        "text": reading.excerpt.quote,
    }
