"""Marks for translation the reasons in claims/detection/types.py, which summaries quote."""

from django.utils.translation import gettext_noop

REASONS = (
    gettext_noop("This is an opinion, which evidence cannot show to be true or false."),
    gettext_noop("This is a question. Only a statement can be checked."),
    gettext_noop("This is a command or a request, which is neither true nor false."),
    gettext_noop("This is a prediction or a promise, which cannot be checked yet."),
    gettext_noop("This makes no factual claim that is worth checking."),
)
