"""Tags and filters that several pages use."""

import re
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from claims.editorial.writing import CITATION
from claims.summary import MAX_CITED
from claims.types import Label
from dashboard import wording
from evidence.types import Origin, Stance
from sources.addresses import is_web_address
from sources.types import Flag

register = template.Library()

_ON_THIS_SITE = re.compile(r"/\w")


@register.filter
def verdict_name(label: str) -> str:
    return str(wording.VERDICTS[Label(label)])


@register.filter
def stance_name(stance: str) -> str:
    return str(wording.STANCES[Stance(stance)])


@register.filter
def origin_name(origin: str) -> str:
    return str(wording.ORIGINS[Origin(origin)])


@register.filter
def flag_name(flag: str) -> str:
    return str(wording.FLAGS[Flag(flag)])


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def with_citation_links(text: str, group: str) -> SafeString:
    """Turns each [n] into a link to the element `evidence-<group>-<n>`."""

    def anchor(mark: re.Match[str]) -> str:
        return format_html('<a class="cite" href="#evidence-{}-{}">{}</a>', group, mark[1], mark[0])

    return mark_safe(CITATION.sub(anchor, escape(text)))


@register.simple_tag
def link(url: str, text: str) -> SafeString:
    """A link if `url` is a web address. Anything else, such as `javascript:`, is left out."""
    if is_web_address(url) or _ON_THIS_SITE.match(url):
        return format_html('<a href="{}" rel="nofollow noreferrer">{}</a>', url, text)
    return escape(text)


@register.simple_tag(takes_context=True)
def nav_link(context: dict[str, Any], name: str, text: str) -> SafeString:
    address = reverse(name)
    if "request" in context and context["request"].path == address:
        return format_html('<a href="{}" aria-current="page">{}</a>', address, text)
    return format_html('<a href="{}">{}</a>', address, text)


@register.simple_tag
def split_evidence(evidences: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """Shows the passages that take a side or that a summary may cite, and folds the rest away."""
    groups: dict[str, list[dict[str, Any]]] = {"shown": [], "folded": []}
    first_of_voice: dict[str, int] = {}
    for evidence in evidences:
        number, voice = evidence["number"], evidence["voice"]
        first = first_of_voice.setdefault(voice, number) if voice else number
        is_shown = evidence["stance"] != Stance.DISCUSSES or number <= MAX_CITED
        card = {**evidence, "same_voice_as": first if first != number else None}
        groups["shown" if is_shown else "folded"].append(card)
    return groups
