"""What machines read: Atom, ClaimReview, the sitemap and robots.txt."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.contrib.syndication.views import Feed
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.views.decorators.http import require_safe

from claims.publishing import public
from claims.publishing.models import DeskProfile, Publication, absolute

FEED_LENGTH = 50
# The protocol allows 50,000 addresses in a file.
SITEMAP_LENGTH = 49_000


class LatestChanges(Feed):
    """A correction keeps its entry's id, so readers see it as an update."""

    feed_type = Atom1Feed

    def title(self) -> str:
        return DeskProfile.current().name

    author_name = title

    def link(self) -> str:
        return absolute("public:archive")

    def feed_url(self) -> str:
        return absolute("public:atom")

    def items(self) -> QuerySet[Publication]:
        return public.readable().order_by("-current_id")[:FEED_LENGTH]

    def item_title(self, item: Publication) -> str:
        edition = item.edition
        return f"{'Retracted' if edition.is_retraction else edition.rating}: {edition.headline}"

    def item_description(self, item: Publication) -> str:
        edition = item.edition
        note = f"{edition.get_kind_display()}: {edition.note} " if edition.note else ""
        # Feed readers take a summary for HTML.
        return escape(f"{note}“{edition.claim}”")

    def item_link(self, item: Publication) -> str:
        return item.url

    def item_pubdate(self, item: Publication) -> datetime:
        return item.created_at

    def item_updateddate(self, item: Publication) -> datetime:
        return item.edition.created_at


@require_safe
def claim_reviews(request: HttpRequest) -> StreamingHttpResponse:
    """In the form of the Data Commons feed."""
    review_of = partial(
        public.claim_review_of, desk_name=DeskProfile.current().name, desk_url=absolute("home")
    )

    def pieces() -> Iterator[str]:
        yield '{"@context": "https://schema.org", "@type": "DataFeed", "dataFeedElement": ['
        for place, publication in enumerate(public.standing().iterator()):
            element = {"@type": "DataFeedItem", "item": [review_of(publication)]}
            yield ("," if place else "") + json.dumps(element)
        yield "]}"

    return StreamingHttpResponse(pieces(), content_type="application/ld+json")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    checks = public.readable().values_list("public_id", "current__created_at")[:SITEMAP_LENGTH]
    names = ("public:archive", "public:corrections", "public:methodology")
    entries: list[tuple[str, datetime | None]] = [(absolute(name), None) for name in names]
    entries += [(absolute("public:check", public_id), changed) for public_id, changed in checks]
    return render(request, "public/sitemap.xml", {"entries": entries}, "application/xml")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # Automatic results are not listed here: a crawler must be able to read their "noindex".
    closed = "".join(f"Disallow: /{path}/\n" for path in ("admin", "api", "desk"))
    text = f"User-agent: *\n{closed}\nSitemap: {absolute('public:sitemap')}\n"
    return HttpResponse(text, content_type="text/plain")
