"""Which suggestions a change to the credibility lists would alter."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import transaction

from claims.editorial.models import Ticket
from claims.models import Citation, Verdict
from claims.services.verdicts import findings_of, redecide
from claims.types import Judgement
from evidence.types import Findings, Reading
from sources.credibility import RatingBook

MAX_LOOKED_AT = 5_000
MAX_RECOMPUTED = 300


@dataclass(frozen=True)
class Shift:
    verdict: Verdict
    before: Judgement
    after: Judgement

    @property
    def changes_label(self) -> bool:
        return self.before.label != self.after.label


@dataclass(frozen=True)
class Impact:
    shifts: list[Shift]
    """Changes of label first."""
    citing: int
    """How many suggestions cite a source whose rating would change."""
    is_complete: bool

    @property
    def changed_labels(self) -> int:
        return sum(shift.changes_label for shift in self.shifts)


def impact_of(change: Callable[[], object]) -> Impact:
    """Makes the change, looks at the lists, and takes it back."""
    before = RatingBook()
    with transaction.atomic():
        change()
        after = RatingBook()
        transaction.set_rollback(True)

    # Blind-sampled claims are left out: their suggestions are still hidden.
    current = Ticket.objects.filter(is_blind=False).exclude(verdict=None).order_by("-verdict_id")
    recent = current.values("verdict_id")[:MAX_LOOKED_AT]
    cited = list(
        Citation.objects.filter(verdict__in=recent).values_list(
            "verdict_id", "passage__snapshot__url"
        )
    )
    urls = {url for _, url in cited}
    touched = {url for url in urls if _standing(before, url) != _standing(after, url)}
    citing = sorted({key for key, url in cited if url in touched}, reverse=True)

    verdicts = Verdict.objects.filter(pk__in=citing[:MAX_RECOMPUTED])
    shifts = []
    for verdict in verdicts.select_related("claim", "run__submission").order_by("-id"):
        findings = findings_of(verdict)
        judgements = (
            redecide(verdict, _rated(findings, book, touched)) for book in (before, after)
        )
        shifts.append(Shift(verdict, *judgements))
    shifts.sort(key=lambda shift: not shift.changes_label)
    is_complete = len(citing) <= MAX_RECOMPUTED and not current[MAX_LOOKED_AT:].exists()
    return Impact(shifts, len(citing), is_complete)


def _standing(book: RatingBook, url: str) -> tuple[object, ...]:
    rating = book.credibility_of(url)
    return rating.weight, rating.flags, rating.owner_group


def _rated(findings: Findings, book: RatingBook, urls: set[str]) -> Findings:
    def rerated(reading: Reading) -> Reading:
        source = reading.excerpt.source
        if source.url not in urls:
            return reading
        source = replace(source, credibility=book.credibility_of(source.url))
        return replace(reading, excerpt=replace(reading.excerpt, source=source))

    return replace(findings, readings=tuple(map(rerated, findings.readings)))
