"""Tags and filters of the desk's pages."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from claims.editorial.models import Note
from claims.editorial.writing import CITATION

register = template.Library()


@register.simple_tag
def posts(name: str, *args: Any) -> SafeString:
    """A form's attributes, so that it posts through htmx and also without it."""
    return format_html('method="post" action="{0}" hx-post="{0}"', reverse(name, args=args))


@register.filter
def swapped(is_update: object) -> str:
    """Makes a part of an update replace the element with its id."""
    return mark_safe(' hx-swap-oob="true"') if is_update else ""


@register.filter
def with_passage_links(text: str) -> SafeString:
    return mark_safe(CITATION.sub(r'<a class="cite" href="#passage-\1">\g<0></a>', escape(text)))


@register.filter
def latest_return(notes: Iterable[Note]) -> Note | None:
    return next((note for note in notes if note.kind == Note.Kind.RETURNED), None)


@register.filter
def age(since: datetime) -> str:
    minutes = max(0, int((timezone.now() - since).total_seconds() // 60))
    if minutes < 60:
        return f"{minutes} min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} d"
