"""Forms turn what was posted into typed values. The services hold the rules and the limits."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from accounts.models import User
from claims.editorial import queue
from claims.editorial.models import Rating, Ticket
from claims.editorial.writing import Writeup
from claims.models import LABEL_CHOICES
from verifact.errors import InvalidInputError

MAX_BULK = 200
_MOST = 2**31 - 1

MEMBERS = User.objects.filter(is_active=True).order_by("first_name", "username")


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise InvalidInputError(f"{form[name].label}: {errors[0]}", field=name)
    return form.cleaned_data


def _text() -> forms.CharField:
    return forms.CharField(required=False)


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, input_formats=["%Y-%m-%d"])


def _level() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=Ticket.Level.choices, coerce=int, required=False, empty_value=None
    )


class FilterForm(forms.Form):
    show = forms.ChoiceField(choices=queue.LISTS, required=False)
    q = forms.CharField(label="Search", required=False, max_length=500)
    suggestion = forms.ChoiceField(
        choices=[("", "Any suggestion"), *LABEL_CHOICES, (queue.NO_SUGGESTION, "None, or hidden")],
        required=False,
    )
    sender = forms.ChoiceField(choices=[("", "Any sender"), *Ticket.Sender.choices], required=False)
    assignee = forms.ModelChoiceField(
        User.objects.order_by("first_name", "username"), required=False, empty_label="Any owner"
    )
    sort = forms.ChoiceField(
        choices=[("", "Usual order"), *((name, text) for name, (text, _) in queue.SORTS.items())],
        required=False,
    )
    page = forms.IntegerField(min_value=1, max_value=queue.MAX_PAGE, required=False)

    @classmethod
    def from_query(cls, query: str) -> "FilterForm":
        return cls(QueryDict(query))

    @property
    def filters(self) -> queue.Filters:
        return queue.Filters(**{name: value for name, value in cleaned(self).items() if value})

    def query(self, **changes: Any) -> str:
        """The known parameters alone, in one order, so that equal views compare equal."""
        values = {**{name: self.data.get(name) for name in self.fields}, **changes}
        return urlencode({name: value for name, value in values.items() if value})


class TriageForm(forms.Form):
    """A field that is left out keeps its value."""

    assignee = forms.ModelChoiceField(MEMBERS, required=False)
    due_on = _day("Due date")
    harm = _level()
    reach = _level()


class DeclineForm(forms.Form):
    reason = _text()
    note = _text()


class BulkForm(TriageForm, DeclineForm):
    # Approving and publishing are left out on purpose.
    action = forms.ChoiceField(
        choices=[(name, name) for name in ("take", "assign", "due", "harm", "decline", "reopen")]
    )


class WordingForm(forms.Form):
    text = _text()
    speaker = _text()
    claim_date = _day("Date of the claim")


class QuoteForm(forms.Form):
    text = _text()
    title = _text()
    url = _text()
    published = _day("Date of the source")
    stance = _text()


class WriteupForm(forms.Form):
    based_on = forms.IntegerField(min_value=0, max_value=_MOST)
    over = forms.IntegerField(min_value=0, max_value=_MOST, required=False)
    rating = forms.ModelChoiceField(Rating.objects.all(), required=False)
    headline = _text()
    body = _text()
    override_reason = _text()
    exception_reason = _text()

    @property
    def writeup(self) -> Writeup:
        return Writeup(**{name: cleaned(self)[name] for name in Writeup().values})


class BlindForm(forms.Form):
    rating = forms.ModelChoiceField(Rating.objects.filter(is_active=True))


class RevisionForm(forms.Form):
    number = forms.IntegerField(label="Revision", min_value=1, max_value=_MOST)
    note = _text()


class RulesForm(forms.Form):
    needs_second_editor = forms.BooleanField(required=False)
    needs_two_sources = forms.BooleanField(required=False)
    blind_percent = forms.IntegerField(label="Blind sample")


class RatingForm(forms.Form):
    name = _text()
    label = _text()
    definition = _text()
    position = forms.IntegerField(min_value=0, max_value=999)
    is_active = forms.BooleanField(required=False)
