"""Filters that put stored English into the reader's language."""

from django import template
from django.template.defaultfilters import stringfilter

from claims.multilingual.stored import translated, translated_notice

register = template.Library()


@register.filter(name="translated")
@stringfilter
def translated_filter(text: str) -> str:
    return translated(text)


@register.filter(name="translated_notice")
@stringfilter
def translated_notice_filter(text: str) -> str:
    return translated_notice(text)
