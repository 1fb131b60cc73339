"""What editors decided, and what partners say back."""

from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.serializers import BooleanField, DateField, DateTimeField, IntegerField

from claims.api.serializers.base import Input, Output, Text, one_of, words
from claims.models import EditorialStatus
from claims.options import MAX_URL_CHARACTERS
from claims.publishing.feedback import MAX_COMMENT_CHARACTERS
from claims.publishing.models import Feedback
from claims.types import Label
from verifact.nlp.text import one_line


class CitationOutput(Output):
    number = IntegerField()
    quote = words()
    url = words()
    title = words()


class RatingOutput(Output):
    """What the desk's editors published. People wrote and approved it."""

    claim = words("As it was published.")
    rating = words("In the desk's own words, such as Mostly false.")
    label = one_of(Label)
    is_retracted = BooleanField(help_text="The desk no longer stands behind it. Stop showing it.")
    headline = words()
    revision = IntegerField()
    correction_note = words("Why it was last corrected, updated or retracted. Otherwise empty.")
    url = words("Its permanent page.")
    published_at = DateTimeField()
    updated_at = DateTimeField()
    citations = CitationOutput(many=True)


class StandingOutput(Output):
    editorial_status = one_of(EditorialStatus, "How far the desk's people have got with it.")
    rating = RatingOutput(allow_null=True, help_text="Null until it is published.")


class FeedbackInput(Input):
    claim_id = Text(32, required=True, help_text="One of yours, or a published one.")
    kind = one_of(Feedback.Kind, "An editor answers an appeal by a deadline.")
    comment = Text(MAX_COMMENT_CHARACTERS, help_text="An appeal needs one.")
    link = Text(MAX_URL_CHARACTERS, help_text="Evidence for the desk to read.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["kind"] == Feedback.Kind.APPEAL and not one_line(attrs.get("comment", "")):
            raise ValidationError({"comment": "An appeal needs a comment."})
        return attrs


class FeedbackOutput(Output):
    id = words(source="public_id")
    claim_id = words(source="claim.public_id")
    kind = one_of(Feedback.Kind)
    comment = words()
    link = words()
    status = one_of(Feedback.Status)
    outcome = words("The desk's answer. Empty until there is one.")
    due_on = DateField(allow_null=True, help_text="An appeal's deadline.")
    created_at = DateTimeField()
