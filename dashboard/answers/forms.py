from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from claims.answers.services import MAX_NAME_CHARACTERS, Answer
from claims.options import MAX_DOCUMENT_CHARACTERS, MAX_TEXT_CHARACTERS
from sources.types import Document

SLOTS = 4


class ComparisonForm(forms.Form):
    source = forms.CharField(
        label=gettext_lazy("Source text"),
        help_text=gettext_lazy("If you give one, the answers are judged on it alone."),
        required=False,
        max_length=MAX_DOCUMENT_CHARACTERS,
        widget=forms.Textarea({"rows": 6}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for slot in range(1, SLOTS + 1):
            self.fields[f"name_{slot}"] = forms.CharField(
                label=_("Name"), required=False, max_length=MAX_NAME_CHARACTERS
            )
            self.fields[f"text_{slot}"] = forms.CharField(
                label=_("Answer"),
                required=False,
                max_length=MAX_TEXT_CHARACTERS,
                widget=forms.Textarea({"rows": 7}),
            )

    def slots(self) -> list[dict[str, Any]]:
        return [
            {"number": slot, "name": self[f"name_{slot}"], "text": self[f"text_{slot}"]}
            for slot in range(1, SLOTS + 1)
        ]

    def answers(self) -> list[Answer]:
        typed = self.cleaned_data
        documents = [Document(typed["source"], title=_("Source text"))] if typed["source"] else None
        return [
            Answer(
                text, typed[f"name_{slot}"] or _("Answer %(number)d") % {"number": slot}, documents
            )
            for slot in range(1, SLOTS + 1)
            if (text := typed[f"text_{slot}"])
        ]
