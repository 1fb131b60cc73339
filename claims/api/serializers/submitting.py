"""What a caller may ask to have checked, and how."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from claims import options as limits
from claims.answers import services as answering
from claims.api.serializers.base import Domain, Input, Items, Text
from claims.methods import METHOD_NAMES
from claims.options import CheckOptions
from claims.sent import Sent
from claims.types import Depth, MethodOptions
from sources.addresses import is_web_address
from sources.types import Document
from verifact.errors import InvalidInputError
from verifact.nlp.text import one_line

MAX_BATCH_ITEMS = 500
MAX_TITLE_CHARACTERS = 1_000


class DocumentInput(Input):
    text = Text(limits.MAX_DOCUMENT_CHARACTERS, required=True)
    url = Text(limits.MAX_URL_CHARACTERS, help_text="Sets its credibility. It is not fetched.")
    title = Text(MAX_TITLE_CHARACTERS)
    published = serializers.DateField(required=False)

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"text": data} if isinstance(data, str) else data)

    def validate_url(self, url: str) -> str:
        if url and not is_web_address(url):
            raise serializers.ValidationError("This must start with http:// or https://.")
        return url


class SubjectInput(Input):
    claim = Text(limits.MAX_CLAIM_CHARACTERS, help_text="One statement to check.")
    text = Text(limits.MAX_TEXT_CHARACTERS, help_text="A longer text, to find claims in.")
    url = Text(
        limits.MAX_URL_CHARACTERS,
        help_text="An article to find claims in. Beside `claim` or `text`: where that appeared.",
    )
    claim_date = serializers.DateField(required=False, help_text="When the claim was made.")
    speaker = Text(limits.MAX_SPEAKER_CHARACTERS)
    evidence = Items(
        child=DocumentInput(),
        max_length=limits.MAX_DOCUMENTS,
        required=False,
        help_text="Documents to judge on. With these, even with none, nothing else is searched.",
    )


class OptionsInput(Input):
    max_results = serializers.IntegerField(
        min_value=1,
        max_value=limits.MAX_RESULTS,
        default=CheckOptions.max_results,
        help_text="Search results taken for each query.",
    )
    max_claims = serializers.IntegerField(
        min_value=1,
        max_value=limits.MAX_CLAIMS,
        required=False,
        help_text=f"Claims checked in a text or article (by default {CheckOptions.max_claims}) "
        f"or in an answer ({answering.DEFAULT_OPTIONS.max_claims}).",
    )
    method = serializers.ChoiceField(METHOD_NAMES, default=MethodOptions.name)
    depth = serializers.ChoiceField([depth.value for depth in Depth], default=Depth.AUTO.value)
    allow_domains = Items(
        child=Domain(),
        max_length=limits.MAX_DOMAINS,
        required=False,
        help_text="Search only these. A preset, vietnam or sweden, stands for its domains.",
    )
    block_domains = Items(
        child=Domain(),
        max_length=limits.MAX_DOMAINS,
        required=False,
        help_text="Never search these.",
    )
    investigate = serializers.BooleanField(
        default=False, help_text="Search again for what the first round left open."
    )


class QuickCheckInput(SubjectInput, OptionsInput):
    """Give `claim`, `text` or `url`. Of several, the first is checked."""


class ItemInput(SubjectInput):
    """Give one of `claim`, `text` and `url`."""

    external_id = Text(limits.MAX_ID_CHARACTERS, help_text="Your own id for it.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = [name for name in ("claim", "text", "answer") if attrs.get(name)]
        if len(given) > 1:
            raise serializers.ValidationError({given[1]: f"Give this or {given[0]}, not both."})
        try:
            return {**attrs, "sent": sent_of(attrs)}
        except InvalidInputError as error:
            raise serializers.ValidationError({error.field or "claim": error.message}) from error


class CheckInput(ItemInput, OptionsInput):
    """Give one of `claim`, `text`, `url` and `answer`."""

    answer = Text(limits.MAX_TEXT_CHARACTERS, help_text="An AI answer, to check and score.")


class AnswerInput(Input):
    text = Text(limits.MAX_TEXT_CHARACTERS, required=True)
    name = Text(answering.MAX_NAME_CHARACTERS, help_text="A comparison needs one for each answer.")
    claim_date = serializers.DateField(required=False)
    evidence = Items(child=DocumentInput(), max_length=limits.MAX_DOCUMENTS, required=False)

    def validate_text(self, text: str) -> str:
        if not one_line(text):
            raise serializers.ValidationError("The answer is empty.")
        return text


class BatchInput(OptionsInput):
    """Give `items` or `answers`."""

    items = Items(child=ItemInput(), min_length=1, max_length=MAX_BATCH_ITEMS, required=False)
    answers = Items(
        child=AnswerInput(), min_length=1, max_length=answering.MAX_ANSWERS, required=False
    )
    compare = serializers.BooleanField(default=False, help_text="Rank the answers.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("items" in attrs) == ("answers" in attrs):
            raise serializers.ValidationError({"items": "Give either items or answers."})
        if attrs["compare"] and "items" in attrs:
            raise serializers.ValidationError({"compare": "Only answers can be compared."})
        return attrs


def answer_of(fields: Mapping[str, Any]) -> answering.Answer:
    return answering.Answer(
        fields["text"], fields.get("name", ""), documents_of(fields), fields.get("claim_date")
    )


def documents_of(fields: Mapping[str, Any]) -> tuple[Document, ...] | None:
    if "evidence" not in fields:
        return None
    return tuple(Document(**document) for document in fields["evidence"])


def sent_of(fields: Mapping[str, Any]) -> Sent:
    return Sent(
        claim=fields.get("claim", ""),
        text=fields.get("text") or fields.get("answer", ""),
        is_answer=bool(fields.get("answer")),
        url=fields.get("url", ""),
        claim_date=fields.get("claim_date"),
        speaker=fields.get("speaker", ""),
        external_id=fields.get("external_id", ""),
        documents=documents_of(fields),
    ).cleaned()


def options_of(fields: Mapping[str, Any]) -> CheckOptions:
    is_answer = fields.get("answer") or fields.get("answers")
    usual = answering.DEFAULT_OPTIONS if is_answer else CheckOptions()
    return CheckOptions(
        method=MethodOptions(name=fields["method"], depth=Depth(fields["depth"])),
        max_results=fields["max_results"],
        max_claims=fields.get("max_claims", usual.max_claims),
        allow_domains=tuple(fields.get("allow_domains", ())),
        block_domains=tuple(fields.get("block_domains", ())),
        investigate=fields["investigate"],
    )
