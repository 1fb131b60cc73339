"""Work out which claims of a text or an article a check will judge."""

from django.db import transaction

from claims.detection import detect_claims
from claims.llm.assistant import Task, assistant_for
from claims.llm.standalone import make_stand_alone
from claims.models import Check, Submission
from claims.options import MAX_TEXT_CHARACTERS
from claims.services.submissions import add_appearance, add_entry
from evidence.runtime import get_models
from evidence.snapshots import store_snapshot
from evidence.types import Origin
from sources.fetching.pages import read_url
from verifact.errors import UnavailableError
from verifact.serial import to_json


def plan_entries(check: Check) -> None:
    submission = check.submission
    if submission.kind == Submission.Kind.URL and submission.article is None:
        # The sender owns the copy: which pages a partner asks about is their own business.
        page = read_url(submission.url)
        submission.article = store_snapshot(page, origin=Origin.WEB, owner=submission.sender)
        submission.save(update_fields=["article"])

    article = submission.article
    title = article.title if article else ""
    detection = detect_claims(
        submission.body[:MAX_TEXT_CHARACTERS],
        models=get_models(),
        claim_date=submission.claim_date or (article.published if article else None),
        title=title,
        speaker=submission.speaker,
    )
    chosen = detection.claims[: check.chosen_options.max_claims]
    check.claims_left = len(detection.claims) - len(chosen)
    check.set_aside = to_json(detection.set_aside)
    check.warnings = list(detection.warnings)
    if len(submission.body) > MAX_TEXT_CHARACTERS:
        check.warnings.append(f"Only the first {MAX_TEXT_CHARACTERS:,} characters were read.")
    if assistant := assistant_for(check, Task.CLAIMS):
        try:
            chosen = make_stand_alone(assistant, chosen, title=title, language=detection.language)
        except UnavailableError as error:
            check.warnings.append(f"The claims were worded without the LLM. {error.message}")
    with transaction.atomic():
        check.save(update_fields=["claims_left", "set_aside", "warnings"])
        for claim in chosen:
            appearance = add_appearance(
                submission,
                claim.text,
                claim.start,
                claim.end,
                repeats=claim.repeats,
                type=claim.type,
                score=claim.score,
            )
            add_entry(check, appearance)
