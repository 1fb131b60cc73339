"""Which stages a check gets."""

from functools import partial

from claims.case import Finder
from claims.finders.fact_checks import EarlierChecksFinder, PageReviewFinder
from claims.finders.library import LibraryFinder
from claims.finders.supplied import SuppliedFinder
from claims.finders.web import WebFinder
from claims.investigation.loop import DocumentsOnly, Investigator
from claims.investigation.tools import Toolbox
from claims.llm.assistant import Task, assistant_for
from claims.llm.explanation import Explainer
from claims.llm.queries import QueryWriter
from claims.llm.refining import UseRecorder
from claims.llm.second_reading import SecondReader
from claims.methods import build_method
from claims.methods.reference import reference_queries
from claims.models import Check
from claims.multilingual.translating import english_queries
from claims.pipeline import Refiner
from claims.queries import write_queries
from claims.repeats import RepeatFinder
from evidence.runtime import get_models
from evidence.snapshots import as_source


def finders_for(check: Check) -> list[Finder]:
    """In order: what costs nothing comes before what costs searches."""
    submission, options = check.submission, check.chosen_options
    is_recheck = submission.checks.filter(pk__lt=check.pk).exists()
    # What an LLM or an investigation did is part of its own check's record.
    repeats = (
        [] if options.investigate or assistant_for(check) else [RepeatFinder(check, is_recheck)]
    )
    if submission.documents_only:
        documents = submission.documents.defer("original").order_by("id")
        supplied = SuppliedFinder([as_source(snapshot) for snapshot in documents])
        return [supplied, DocumentsOnly()] if options.investigate else [supplied, *repeats]
    finders: list[Finder] = [
        # A recheck must not confirm the desk's rating with that same rating.
        EarlierChecksFinder(check.requester, options, with_own_ratings=not is_recheck),
        LibraryFinder(check.requester),
        *repeats,
        *_web_finders(check, fresh=is_recheck),
        PageReviewFinder(),
    ]
    if options.investigate:
        tools = Toolbox(check.requester, options, is_recheck)
        planning = assistant_for(check, Task.PLANNING)
        finders += [Investigator(check, tools, planning), PageReviewFinder()]
    return finders


def refiners_for(check: Check) -> list[Refiner]:
    refiners: list[Refiner] = []
    if reader := assistant_for(check, Task.SECOND_READING):
        method = build_method(check.chosen_options.method, get_models())
        refiners.append(SecondReader(reader, method))
    if writer := assistant_for(check, Task.EXPLANATION):
        refiners.append(Explainer(writer))
    if assistant := assistant_for(check):
        refiners.append(UseRecorder(assistant))
    return refiners


def _web_finders(check: Check, *, fresh: bool) -> list[Finder]:
    options = check.chosen_options
    queries = reference_queries if options.method.name == "reference" else write_queries
    if assistant := assistant_for(check, Task.QUERIES):
        writer = QueryWriter(assistant, queries)
        english = partial(english_queries, assistant=assistant)
        web = WebFinder(options, write_queries=writer, write_english=english, fresh=fresh)
        return [web, writer]
    return [WebFinder(options, write_queries=queries, fresh=fresh)]
