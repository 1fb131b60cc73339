from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import actor_of
from claims.publishing import public, signing
from claims.publishing.bundles import Bundle, bundle_of, public_bundle_of


@require_safe
def of_publication(request: HttpRequest, public_id: str) -> HttpResponse:
    bundle = public_bundle_of(get_object_or_404(public.readable(), public_id=public_id).edition)
    if bundle is None:
        raise Http404
    return _download(bundle, public_id)


@require_safe
@never_cache
def of_verdict(request: HttpRequest, public_id: str) -> HttpResponse:
    actor = actor_of(request)
    verdict = get_object_or_404(public.verdicts_by_link(actor), public_id=public_id)
    return _download(bundle_of(verdict, with_snapshots=actor.is_desk), public_id)


@require_safe
def signing_key(request: HttpRequest) -> HttpResponse:
    return HttpResponse(signing.public_key() + "\n", content_type="text/plain")


def _download(bundle: Bundle, public_id: str) -> HttpResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="proof-{public_id[:8]}.json"',
        "X-Robots-Tag": "noindex",
    }
    return JsonResponse(bundle, headers=headers, json_dumps_params={"indent": 1})
