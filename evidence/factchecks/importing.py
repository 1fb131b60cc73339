"""Bring published fact checks in. Importing the same file twice adds nothing."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import date

from django.db import transaction

from accounts import audit
from accounts.models import Actor, Visibility
from evidence.factchecks.files import Skipped, read_reviews
from evidence.factchecks.models import FactCheck, rating_table
from evidence.factchecks.store import add_to_index, searched_text
from evidence.factchecks.types import Meaning, Review
from evidence.index.entries import batches
from sources.addresses import page_key
from verifact.files.streams import Source, name_of
from verifact.nlp.keywords import words
from verifact.nlp.language import detect_language
from verifact.nlp.text import digest

MAX_PROBLEMS_LISTED = 100
SURE_WORDS = 8
ENGLISH_FILE_SHARE = 0.95


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    unknown_ratings: int = 0
    """Reviews with a rating that the table does not know. They are shown, and never count."""
    problems: list[str] = field(default_factory=list)


def import_checks(
    *, actor: Actor, source: Source, progress: Callable[[int], None] = lambda done: None
) -> ImportReport:
    """Each batch is saved as it is read. Vectors come later, from the index's `embed_pending`."""
    name, report, table = name_of(source), ImportReport(), rating_table()
    for batch in batches(read_reviews(source)):
        reviews = [each for each in batch if isinstance(each, Review)]
        problems = [each.message for each in batch if isinstance(each, Skipped)]
        report.skipped += len(problems)
        report.problems = [*report.problems, *problems][:MAX_PROBLEMS_LISTED]
        report.unknown_ratings += sum(
            table.meaning_of(review.rating) is Meaning.UNKNOWN
            for review in reviews
            if review.rating
        )
        _save(reviews, name, report)
        progress(report.added + report.updated + report.unchanged + report.skipped)
    if report.added or report.updated:
        audit.record(
            actor, "fact_checks.imported", file=name, added=report.added, updated=report.updated
        )
    return report


@transaction.atomic
def _save(reviews: list[Review], file_name: str, report: ImportReport) -> None:
    identities = [_identity(review) for review in reviews]
    known = FactCheck.objects.in_bulk(identities, field_name="identity")
    fresh, changed = [], {}
    for identity, review in zip(identities, reviews, strict=True):
        if identity not in known:
            known[identity] = FactCheck(
                identity=identity,
                visibility=Visibility.PUBLIC,
                imported_from=file_name[:255],
                **asdict(review),
            )
            fresh.append(known[identity])
            report.added += 1
        elif _bring_up_to_date(known[identity], review):
            changed[identity] = known[identity]
            report.updated += 1
        else:
            report.unchanged += 1
    for check in changed.values():
        if check.pk:
            check.save()
    _fill_in_languages(fresh)
    FactCheck.objects.bulk_create(fresh)
    add_to_index([*fresh, *changed.values()])


def _identity(review: Review) -> str:
    """An id alone is not enough: two files may both number their rows from 1."""
    where = page_key(review.url) if review.url else review.publisher.casefold()
    return digest(review.external_id, where, review.claim.casefold(), review.claimant.casefold())


def _fill_in_languages(checks: list[FactCheck]) -> None:
    unmarked = [check for check in checks if not check.language]
    for check in unmarked:
        check.language = detect_language(searched_text(check.review))
    # A few names are easily misread, and one foreign row makes the index fetch another model.
    if sum(check.language == "en" for check in checks) >= ENGLISH_FILE_SHARE * len(checks):
        for check in unmarked:
            found = words(check.claim)
            if len(found) < SURE_WORDS and "".join(found).isascii():
                check.language = "en"


def _bring_up_to_date(check: FactCheck, review: Review) -> bool:
    """A publisher's correction replaces what it corrects. An older or emptier copy does not."""
    if (review.published or date.max) < (check.published or date.min):
        return False
    news = {k: v for k, v in asdict(review).items() if v and v != getattr(check, k)}
    for name, value in news.items():
        setattr(check, name, value)
    return bool(news)
