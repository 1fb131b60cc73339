"""The machine's suggestions, with their evidence."""

from rest_framework.serializers import (
    BooleanField,
    DateField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
)

from claims.api.serializers.base import Output, one_of, strings, words
from claims.types import Label
from evidence.types import Stance


class EvidenceOutput(Output):
    number = IntegerField(help_text="As cited in the summary.")
    quote = words("An exact span of the stored copy of the source.")
    before = words("The text before the quote.")
    after = words()
    url = words()
    title = words()
    published = DateField(allow_null=True)
    stance = one_of(Stance)
    probabilities = DictField(child=FloatField(), help_text="By stance.")
    similarity = FloatField()
    publisher = words()
    tier = words()
    credibility = FloatField(help_text="The tier's weight when the verdict was made.")
    flags = strings()
    voice = words("Passages with one voice count as one source. Empty if it does not count.")
    origin = words("Where it was found, such as `web`, `library` or `supplied`.")
    notes = strings()
    snapshot_hash = words("SHA-256 of the stored text.")
    start = IntegerField(help_text="In code points of the stored text.")
    end = IntegerField()


class DifferenceOutput(Output):
    kind = words("Such as `number`, `date`, `name` or `negation`.")
    this = words()
    earlier = words()


class MatchOutput(Output):
    """An earlier fact check."""

    claim = words()
    title = words()
    claimant = words()
    rating = words("In its publisher's words.")
    label = one_of(Label, allow_null=True)
    publisher = words()
    established = BooleanField(help_text="Its publisher is a known fact-checker.")
    url = words()
    date = DateField(allow_null=True)
    origin = words("`desk`, `imported`, `google` or `page`.")
    external_id = words("The id it was imported with. For the desk's own, the claim's id.")
    score = FloatField(help_text="How alike the two claims are, from 0 to 1.")
    relation = one_of(["same", "related"], "Never reuse the rating of a `related` claim.")
    differences = DifferenceOutput(many=True)


class PartOutput(Output):
    text = words()
    label = one_of(Label)
    confidence = FloatField()


class ExplanationOutput(Output):
    steps = strings()
    breakdown = DictField(help_text="By stance: its citations, voices and credibility.")
    decision_reason = words()


class SuggestionOutput(Output):
    id = words()
    claim = words()
    label = one_of(Label)
    verdict = words("The label in words, such as LIKELY TRUE.")
    confidence = FloatField(help_text="The chance that the label is right.")
    summary = words()
    warnings = strings()


class ReasonsOutput(Output):
    probabilities = DictField(child=FloatField(), help_text="By label.")
    net_score = FloatField(help_text="The weighted sum of the citations. It is not the verdict.")
    explanation = ExplanationOutput()
    evidences = EvidenceOutput(many=True)
    sources_analyzed = IntegerField()
    processing_time = FloatField(help_text="Seconds.")
    investigation = DictField(
        required=False, help_text="With `investigate`: its `steps`, and why it `stopped`."
    )
    second_reading = DictField(
        required=False, help_text="An LLM's reading beside the local one, and whether it `counted`."
    )
    written_explanation = DictField(
        required=False, help_text="Whether an LLM's explanation was `used`, and its `quality`."
    )
    llm = DictField(
        required=False,
        help_text="The calls, tokens and seconds that the check has spent on the LLM.",
    )


class BriefVerdictOutput(SuggestionOutput):
    """What the machine suggests. No person has reviewed it."""

    created_at = DateTimeField()


class VerdictOutput(BriefVerdictOutput, ReasonsOutput):
    """What the machine suggests, and why. No person has reviewed it."""

    check_id = words()
    claim_id = words()
    test = BooleanField()
    parts = PartOutput(many=True, help_text="Those of a compound claim, each judged alone.")
    notes = strings()
    earlier_checks = MatchOutput(many=True)
    language = words()
    method = words()
    models = DictField(help_text="The name and revision of each model that was used.")


class ProofOutput(Output):
    format = words()
    parts = DictField(help_text="The claim, verdict, weights, models and each citation, by name.")
    seal = DictField(child=words(), help_text="The SHA-256 of each part.")
    signature = words("Ed25519 over the seal, in base64.")
    public_key = words("Compare it with the one that the desk publishes at /signing-key.txt.")
