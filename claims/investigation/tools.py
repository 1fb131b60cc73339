"""The four things that an investigation can do."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace

from accounts.models import Actor
from claims.case import Case, Haul
from claims.finders.fact_checks import EarlierChecksFinder
from claims.finders.library import PASSAGES, LibraryFinder
from claims.finders.web import WebFinder
from claims.investigation.models import Step
from claims.investigation.types import Tool
from claims.options import MAX_DOMAINS, MAX_RESULTS, CheckOptions


@dataclass(frozen=True)
class Toolbox:
    """Every tool keeps to the check's own rules: its lists of sites, and what its sender sees."""

    actor: Actor
    options: CheckOptions
    is_recheck: bool = False

    def use(self, step: Step, case: Case, earlier: Sequence[Step]) -> Haul:
        match step.tool:
            case Tool.SEARCH:
                heard = [each.argument for each in earlier if each.tool == Tool.LOOK_UP_SOURCE]
                return self._search(case, step.argument, heard)
            case Tool.READ_PAGE:
                web = WebFinder(self.options, fresh=self.is_recheck)
                return web.read(case.statement, step.argument)
            case Tool.FIND_EARLIER_CHECKS:
                return self._earlier_checks(case, step.argument)
        return Haul()

    def _search(self, case: Case, query: str, heard: list[str]) -> Haul:
        """Further down the results than the first round, and past the sites already heard."""
        options = replace(
            self.options,
            max_results=min(2 * self.options.max_results, MAX_RESULTS),
            block_domains=(*self.options.block_domains, *heard)[:MAX_DOMAINS],
        )
        web = WebFinder(options, fresh=self.is_recheck).search(case.statement, [query])
        shelved = _joined(LibraryFinder(self.actor, 2 * PASSAGES).find(_reworded(case, query)))
        # One failed search is no outage: the first round says whether there is one.
        return replace(web, sources=(*web.sources, *shelved.sources), outage="")

    def _earlier_checks(self, case: Case, wording: str) -> Haul:
        """A check of other words is a lead. Its rating is never taken for the claim's."""
        finder = EarlierChecksFinder(self.actor, self.options, with_own_ratings=not self.is_recheck)
        found = _joined(finder.find(_reworded(case, wording)))
        as_lead = {"relation": "related", "applies": False, "source_id": ""}
        return replace(
            found,
            sources=tuple(source for source in found.sources if source.declared_stance is None),
            earlier_checks=tuple({**entry, **as_lead} for entry in found.earlier_checks),
        )


def describe(step: Step, found: Haul, case: Case, before: Haul) -> str:
    """In our own words: the LLM's planner reads this, so it holds nothing that a page wrote."""
    if step.tool == Tool.LOOK_UP_SOURCE:
        return _site(step.argument, case)
    if step.tool == Tool.FIND_EARLIER_CHECKS:
        return f"Related fact checks found: {len(found.earlier_checks)}."
    if step.tool == Tool.READ_PAGE:
        return "The page was read." if found.sources else "The page could not be read."
    spans = {source.id: len(source.spans) for source in before.sources}
    sources = case.gathered.sources
    told = [f"New sources: {len(sources) - len(spans)}."]
    if more := sum(max(len(s.spans) - spans[s.id], 0) for s in sources if s.id in spans):
        told.append(f"New passages of known sources: {more}.")
    return " ".join(told if found.queries else [*told, "The web could not be searched."])


def _site(domain: str, case: Case) -> str:
    ratings = (source.credibility for source in case.gathered.sources)
    rating = next((each for each in ratings if each.domain == domain), None)
    if rating is None:
        return "Nothing from this site is in evidence."
    facts = [f"Tier: {rating.tier}, with a weight of {rating.weight:.2g}."]
    facts += [f"Owner: {rating.owner_group}."] if rating.owner_group else []
    facts += [f"Flagged: {flag.replace('_', '-').capitalize()}." for flag in sorted(rating.flags)]
    return " ".join([*facts, "Later searches leave it out, to find other voices."])


def _reworded(case: Case, text: str) -> Case:
    """For a finder to look up other words. What it finds is read against the claim itself."""
    other = copy(case)
    other.statement = replace(case.statement, text=text)
    return other


def _joined(hauls: Iterable[Haul]) -> Haul:
    each = list(hauls)
    return Haul(
        sources=tuple(source for haul in each for source in haul.sources),
        warnings=tuple(warning for haul in each for warning in haul.warnings),
        earlier_checks=tuple(entry for haul in each for entry in haul.earlier_checks),
    )
