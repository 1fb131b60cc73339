from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from claims.api import feed, lookups, presenting, reading
from claims.api.models import EVENT_TYPES, Scope
from claims.api.paging import page_of, page_shape
from claims.api.schema import operation
from claims.api.serializers.checks import ClaimOutput
from claims.api.serializers.queries import (
    ChangeFilterInput,
    ClaimFilterInput,
    MatchesOutput,
    MatchInput,
    PageInput,
    SourceInput,
    SourceOutput,
)
from claims.api.serializers.verdicts import BriefVerdictOutput, ProofOutput, VerdictOutput
from claims.api.serializers.webhooks import ChangeOutput
from claims.api.views.base import PartnerView
from claims.publishing.bundles import bundle_of


class ReadingView(PartnerView):
    topic = "Claims"
    scopes = {"GET": Scope.READ, "POST": Scope.READ}


class ClaimsView(ReadingView):
    @operation("list_claims", page_shape(ClaimOutput), query=ClaimFilterInput)
    def get(self, request: Request) -> Response:
        """Your claims and those that the desk has published, the newest first."""
        asked, partner = ClaimFilterInput.read(request.query_params.dict()), self.key.owner
        page = page_of(
            reading.claims_for(partner),
            asked,
            ClaimOutput,
            lambda claim: presenting.claim(claim, partner),
            where=reading.claim_filter(asked, partner),
        )
        return Response(page)


class ClaimView(ReadingView):
    @operation("get_claim", ClaimOutput)
    def get(self, request: Request, id: str) -> Response:
        """A claim, with the machine's latest suggestion and the editors' published rating."""
        claim = get_object_or_404(reading.claims_for(self.key.owner), public_id=id)
        return Response(ClaimOutput(presenting.claim(claim, self.key.owner)).data)


class HistoryView(ReadingView):
    @operation("list_verdicts", page_shape(BriefVerdictOutput), query=PageInput)
    def get(self, request: Request, id: str) -> Response:
        """Every verdict that your checks reached on a claim, the newest first."""
        asked = PageInput.read(request.query_params.dict())
        claim = get_object_or_404(reading.claims_for(self.key.owner), public_id=id)
        verdicts = reading.verdicts_of(self.key.owner).filter(claim=claim)
        return Response(page_of(verdicts, asked, BriefVerdictOutput, presenting.brief_verdict))


class VerdictView(ReadingView):
    @operation("get_verdict", VerdictOutput)
    def get(self, request: Request, id: str) -> Response:
        """A verdict with its evidence: each quote, its source, stance and credibility."""
        verdict = get_object_or_404(reading.verdicts_of(self.key.owner), public_id=id)
        return Response(VerdictOutput(presenting.whole_verdict(verdict)).data)


class ProofView(ReadingView):
    @operation("get_proof", ProofOutput)
    def get(self, request: Request, id: str) -> Response:
        """A verdict as a signed bundle, which `verifact audit` checks offline."""
        if self.key.is_test:
            raise Http404("A test key's verdicts are made up, so they are not signed.")
        verdict = get_object_or_404(reading.verdicts_of(self.key.owner), public_id=id)
        return Response(bundle_of(verdict))


class MatchesView(ReadingView):
    topic = "Look-ups"

    @operation(
        "find_matches", MatchesOutput, body=MatchInput, example={"text": "Vaccines cause autism."}
    )
    def post(self, request: Request) -> Response:
        """Earlier fact checks of a claim. The text is not stored."""
        found = lookups.matches(key=self.key, **MatchInput.read(request.data))
        return Response(MatchesOutput({"results": found, "test": self.key.is_test}).data)


class SourceView(ReadingView):
    topic = "Look-ups"

    @operation("get_source", SourceOutput, query=SourceInput)
    def get(self, request: Request) -> Response:
        """Who publishes an address, and how much the desk lets that count. Nothing is fetched."""
        asked = SourceInput.read(request.query_params.dict())
        return Response(SourceOutput(lookups.source(asked["url"])).data)


class ChangesView(ReadingView):
    topic = "Changes"

    @operation("list_changes", page_shape(ChangeOutput), query=ChangeFilterInput)
    def get(self, request: Request) -> Response:
        """What has happened, the oldest first. Keep `next_cursor`, and you will miss nothing."""
        asked, partner = ChangeFilterInput.read(request.query_params.dict()), self.key.owner
        kinds = [kind for kind, name in EVENT_TYPES.items() if name == asked.get("type")]
        feed.extend_feed()
        page = page_of(
            feed.changes_for(partner),
            asked,
            ChangeOutput,
            lambda change: feed.describe(change.event, partner),
            where=Q(event__kind__in=kinds) if kinds else None,
            oldest_first=True,
        )
        return Response(page)
