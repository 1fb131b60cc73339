"""What a write-up must meet before it is put up, and what its approver must answer for."""

import re
from dataclasses import dataclass

from claims.editorial.merging import family_of
from claims.editorial.models import DeskRules, Exhibit, Note, Revision
from claims.editorial.readings import exhibits_of, reading_of_exhibit, statement_for
from claims.editorial.writing import cited_numbers
from claims.models import Submission
from claims.types import Label
from evidence.independence import assign_voices
from evidence.types import Origin, Stance
from verifact.nlp.differences import find_quotations, find_unbacked
from verifact.nlp.sentences import Span
from verifact.nlp.text import digest

LEAST_SOURCES = 2

# How many sources a write-up has is a fact about the write-up, which no source can state.
_COUNT_OF_SOURCES = re.compile(r"\b\w+ (?:independent )?sources?\b", re.IGNORECASE)
_OPPOSING = {Label.SUPPORTED: Stance.REFUTES, Label.REFUTED: Stance.SUPPORTS}


@dataclass(frozen=True)
class Query:
    """A doubt that is put to the approving editor."""

    text: str

    @property
    def key(self) -> str:
        return digest(self.text)[:16]


def faults_of(revision: Revision) -> list[str]:
    """What must be mended first."""
    cited, numbers = _cited(revision), cited_numbers(revision.body)
    parts = {"rating": revision.rating, "headline": revision.headline, "body": revision.body}
    faults = [f"The {name} is missing." for name, value in parts.items() if not value]
    unknown = numbers - {exhibit.number for exhibit in cited}
    faults += [f"[{number}] is not a passage of this claim." for number in sorted(unknown)]
    faults += [f"{exhibit} is cited, but was excluded." for exhibit in cited if exhibit.is_excluded]
    if revision.verdict and revision.is_override and not revision.override_reason:
        suggested = Label(revision.verdict.label).verdict
        faults.append(f"The rating overrides the suggestion, {suggested}. Give a reason.")
    if revision.rating and Label(revision.rating.label).is_decided and not numbers:
        faults.append(f"The rating “{revision.rating}” needs at least one cited passage.")
    elif DeskRules.current().needs_two_sources and not revision.exception_reason:
        count = _independent_sources(revision, cited)
        if count < LEAST_SOURCES:
            found = "only one independent source" if count else "no independent source"
            faults.append(f"It cites {found}. Cite two, or explain the exception.")
    return faults


def queries_on(revision: Revision) -> list[Query]:
    cited = _cited(revision)
    doubts = [
        *_unbacked(revision, cited),
        *_failed_captures(revision, cited),
        *_contrary_evidence(revision),
        *_claimant(revision),
        *_moved_suggestion(revision),
    ]
    return [Query(text) for text in dict.fromkeys(doubts)]


def _cited(revision: Revision) -> list[Exhibit]:
    numbers = set(revision.sources.values_list("number", flat=True))
    return [exhibit for exhibit in exhibits_of(revision.claim) if exhibit.number in numbers]


def _independent_sources(revision: Revision, cited: list[Exhibit]) -> int:
    readings = assign_voices(statement_for(revision.claim), [reading_of_exhibit(e) for e in cited])
    return len({r.voice for r in readings if r.voice and r.excerpt.source.credibility.can_decide})


def _unbacked(revision: Revision, cited: list[Exhibit]) -> list[str]:
    claim = revision.claim
    snapshots = {exhibit.passage.snapshot for exhibit in cited}
    # A write-up has to be able to quote the claim, and to say when it and its sources are from.
    texts = [
        f"{claim.text}\n{claim.claim_date or ''}",
        *(f"{s.title}\n{s.published or ''}\n{s.text}" for s in snapshots),
    ]
    written = f"{revision.headline}\n{revision.body}"
    unbacked = find_unbacked(written, texts, claim.language)
    # A quotation that was found vouches for its numbers, even one that it cuts short.
    vouched = {*find_quotations(written)} - {(found.start, found.end) for found in unbacked}
    vouched.update(Span(*count.span()) for count in _COUNT_OF_SOURCES.finditer(written))
    return [
        f"The {found.kind} “{found.text}” is in none of the cited sources."
        for found in unbacked
        if not any(start <= found.start and found.end <= end for start, end in vouched)
    ]


def _failed_captures(revision: Revision, cited: list[Exhibit]) -> list[str]:
    doubts = []
    for exhibit in cited:
        if exhibit.passage.snapshot.origin == Origin.SNIPPET:
            doubts.append(f"{exhibit} is a search snippet: its page could not be stored.")
        elif exhibit.way == Exhibit.Way.PASTED:
            doubts.append(f"{exhibit} was pasted, and no stored copy of its source backs it.")
    unread = Submission.objects.filter(appearances__claim=revision.claim, article=None)
    urls = unread.exclude(url="").values_list("url", flat=True).distinct()[:5]
    return doubts + [f"No copy is stored of {url}, where the claim appeared." for url in urls]


def _contrary_evidence(revision: Revision) -> list[str]:
    verdict = revision.claim.ticket.suggestion
    opposing = revision.rating and _OPPOSING.get(Label(revision.rating.label))
    if not verdict or not opposing:
        return []
    heard = verdict.citations.filter(passage__in=revision.sources.values("passage"))
    unheard = verdict.citations.filter(stance=opposing).exclude(voice="")
    unheard = unheard.exclude(voice__in=heard.filter(stance=opposing).values("voice"))
    exhibits = revision.claim.exhibits.filter(passage__in=unheard.values("passage"))
    marks = "".join(map(str, exhibits))
    return [f"Evidence that points the other way is not cited: {marks}."] if marks else []


def _claimant(revision: Revision) -> list[str]:
    claim = revision.claim
    attempts = Note.objects.filter(claim__in=family_of(claim), kind__in=Note.CONTACTS)
    if claim.speaker and not attempts.exists():
        return [f"No attempt to reach the claimant ({claim.speaker}) is logged."]
    return []


def _moved_suggestion(revision: Revision) -> list[str]:
    now, then = revision.claim.ticket.suggestion, revision.verdict
    if not now or not revision.rating or now.label in {revision.rating.label, then and then.label}:
        return []
    return [f"Since this was put up, the suggestion has become {Label(now.label).verdict}."]
