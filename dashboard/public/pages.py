import json
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.functional import SimpleLazyObject
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from claims.editorial.models import DeskRules, Rating
from claims.publishing import public, signing, wayback
from claims.publishing.models import DeskProfile, Edition, Publication, absolute
from sources.models import Tier
from verifact.nlp.text import one_line

PER_PAGE = 20

_CANNOT_END_A_SCRIPT = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def desk_profile(request: HttpRequest) -> dict[str, Any]:
    """The context processor that gives every page the desk's name and logo."""
    return {"desk": SimpleLazyObject(DeskProfile.current)}


@require_safe
def fact_check(request: HttpRequest, public_id: str) -> HttpResponse:
    publication = get_object_or_404(
        Publication.objects.select_related("current"), public_id=public_id
    )
    if publication.redacted_at:
        return render(request, "public/redacted.html", {"publication": publication}, status=451)
    edition, badge = publication.edition, absolute("public:badge", public_id)
    # The claim, because a headline would outlive its correction on other people's pages.
    described = f"{_('Fact check')}: {edition.claim}"
    picture = f'<img src="{badge}" alt="{escape(described)}">'
    context = {
        **edition_context(edition),
        "publication": publication,
        "changes": publication.editions.exclude(previous=None).select_related("previous").reverse(),
        "preview_url": absolute("public:preview", public_id),
        "embed_code": f'<a href="{publication.url}">{picture}</a>',
        "has_proof": edition.revision.verdict_id is not None,
        "claim_review": None if edition.is_retraction else _as_script(publication),
    }
    return render(request, "public/fact_check.html", context)


def edition_context(edition: Edition) -> dict[str, Any]:
    copies = wayback.copies_for(edition)
    return {
        "edition": edition,
        "paragraphs": [line for line in edition.body.splitlines() if line.strip()],
        "citations": [
            each | {"archive_url": copies.get(each["url"])} for each in edition.citations
        ],
    }


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    found = public.search(request.GET.get("q", ""))
    if rating := one_line(request.GET.get("rating", "")):
        found = found.filter(current__rating=rating).exclude(current__kind=Edition.Kind.RETRACTION)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "public/archive.html", {"page": page, "ratings": Rating.objects.all()})


@require_safe
def corrections(request: HttpRequest) -> HttpResponse:
    changes = Edition.objects.exclude(previous=None).filter(publication__redacted_at=None)
    changes = changes.select_related("previous", "publication").reverse()
    page = Paginator(changes, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "public/corrections.html", {"page": page})


@require_safe
def methodology(request: HttpRequest) -> HttpResponse:
    context = {
        "ratings": Rating.objects.filter(is_active=True),
        "tiers": Tier.objects.all(),
        "rules": DeskRules.current(),
        "public_key": signing.public_key(),
    }
    return render(request, "public/methodology.html", context)


def _as_script(publication: Publication) -> SafeString:
    name = DeskProfile.current().name
    review = public.claim_review_of(publication, desk_name=name, desk_url=absolute("home"))
    return mark_safe(json.dumps(review).translate(_CANNOT_END_A_SCRIPT))
