"""The badge, the share preview and the logo."""

import io
import textwrap
from contextlib import suppress
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageDraw, ImageFont

from claims.publishing import public
from claims.publishing.models import DeskProfile, Edition
from claims.types import Label

# Short, so that a correction soon reaches the pages that embed these.
briefly_cached = cache_control(public=True, max_age=300)

GREY = "#585b63"
_COLOURS: dict[str, str] = {
    Label.SUPPORTED: "#14633a",
    Label.REFUTED: "#a32219",
    Label.CONFLICTING: "#7a4d00",
}
_TEXT_WIDTH = 1060
_FONTS = ("NotoSerif-Bold.ttf", "DejaVuSerif-Bold.ttf", "Georgia Bold.ttf", "georgiab.ttf")


@require_safe
@cache_control(no_cache=True)
def badge(request: HttpRequest, public_id: str) -> HttpResponse:
    rating, colour = _rating(get_object_or_404(public.readable(), public_id=public_id).edition)
    name = DeskProfile.current().name
    left, right = (8 * len(text) + 20 for text in (name, rating))
    sizes = {
        "left": left,
        "width": left + right,
        "name_at": left // 2,
        "rating_at": left + right // 2,
    }
    context = {"name": name, "rating": rating, "colour": colour, **sizes}
    return render(request, "public/badge.svg", context, "image/svg+xml")


@require_safe
@briefly_cached
def share_preview(request: HttpRequest, public_id: str) -> HttpResponse:
    edition = get_object_or_404(public.readable(), public_id=public_id).edition
    rating, colour = _rating(edition)
    picture = Image.new("RGB", (1200, 630), "#f8f6f1")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, 1200, 150), colour)
    pen.text((70, 75), _fitted(rating, 64), "white", _font(64), anchor="lm")
    claim = _fitted(f"“{edition.claim}”", 50, lines=4)
    pen.multiline_text((70, 205), claim, "#1b1d22", _font(50), spacing=16)
    pen.text((70, 560), _fitted(DeskProfile.current().name, 34), GREY, _font(34), anchor="lm")
    content = io.BytesIO()
    picture.save(content, "PNG")
    return HttpResponse(content.getvalue(), content_type="image/png")


@require_safe
@briefly_cached
def logo(request: HttpRequest) -> HttpResponse:
    if not (content := DeskProfile.current().logo):
        raise Http404
    return HttpResponse(bytes(content), content_type="image/png")


def _rating(edition: Edition) -> tuple[str, str]:
    if edition.is_retraction:
        return _("Retracted"), GREY
    return edition.rating, _COLOURS.get(edition.label, GREY)


def _fitted(text: str, size: int, *, lines: int = 1) -> str:
    """Wrapped at the most characters that fit: capitals need far more room than small letters."""
    for characters in range(80, 10, -2):
        wrapped = textwrap.wrap(text, characters, max_lines=lines, placeholder=" …")
        if all(_font(size).getlength(line) <= _TEXT_WIDTH for line in wrapped):
            break
    return "\n".join(wrapped)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
