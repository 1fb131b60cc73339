"""An exhibit as the reasoner sees it."""

from dataclasses import replace
from typing import Any

from django.db.models import Prefetch

from claims.editorial.models import Exhibit
from claims.models import Claim
from evidence.models import Passage, Snapshot
from evidence.snapshots import as_source
from evidence.types import Excerpt, Reading, Stance, StanceProbabilities, Statement
from sources.addresses import page_key
from verifact.nlp.text import one_line
from verifact.serial import to_json


def statement_for(claim: Claim) -> Statement:
    return Statement(claim.text, claim.claim_date, claim.speaker, claim.language)


def exhibits_of(claim: Claim) -> list[Exhibit]:
    """With their passages and snapshots, each snapshot loaded once."""
    snapshots = Prefetch("passage__snapshot", Snapshot.objects.defer("original"))
    return list(claim.exhibits.select_related("passage", "changed_by").prefetch_related(snapshots))


def measures_of(reading: Reading) -> dict[str, Any]:
    """As JSON, for Exhibit.reading."""
    return {
        "stance": reading.stance.value,
        "probabilities": to_json(reading.probabilities._asdict()),
        "similarity": float(reading.excerpt.similarity),
        "notes": list(reading.notes),
        "signals": to_json(dict(reading.signals)),
        "declared_stance": reading.excerpt.source.declared_stance or "",
    }


def reading_of_exhibit(exhibit: Exhibit) -> Reading:
    """With today's credibility, and the checker's stance if they chose one."""
    passage, measures = exhibit.passage, exhibit.reading
    source = as_source(passage.snapshot)
    if measures["declared_stance"]:
        source = replace(source, declared_stance=Stance(measures["declared_stance"]))
    return Reading(
        excerpt=Excerpt(source, passage.start, passage.end, measures["similarity"]),
        stance=Stance(exhibit.stance or measures["stance"]),
        probabilities=StanceProbabilities(**measures["probabilities"]),
        notes=tuple(measures["notes"]),
        signals=measures["signals"],
        set_by_editor=bool(exhibit.stance),
    )


def is_same_passage(first: Passage, second: Passage) -> bool:
    """A rerun may store the page anew, or cut the same words a little differently."""
    one, other = first.snapshot, second.snapshot
    if one.text_hash == other.text_hash and one.url == other.url:
        shared = min(first.end, second.end) - max(first.start, second.start)
        if 2 * shared > min(first.end - first.start, second.end - second.start):
            return True
    if one.url and other.url:
        is_same_page = page_key(one.url) == page_key(other.url)
    else:
        is_same_page = (one.url, one.title) == (other.url, other.title) and bool(one.title)
    shorter, longer = sorted([one_line(first.quote), one_line(second.quote)], key=len)
    return is_same_page and shorter in longer
