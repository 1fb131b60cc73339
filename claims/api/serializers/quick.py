"""Replies of the addresses that need no key. They describe; the views send plain results."""

from rest_framework.serializers import BooleanField, DictField, FloatField, IntegerField, ListField

from claims.api.serializers.base import Output, one_of, words
from claims.api.serializers.verdicts import ReasonsOutput, SuggestionOutput


class ResultOutput(SuggestionOutput, ReasonsOutput):
    """The same result as `verifact verify --json`. For a text, it is that of the main claim."""

    status = words("`success`")
    claims = ListField(
        child=DictField(), required=False, help_text="For a text or URL: a result for each claim."
    )
    test = BooleanField(required=False)


class ModelsOutput(Output):
    models_loaded = BooleanField(help_text="A check in English can start at once.")
    models = DictField(child=BooleanField(), help_text="Whether each is loaded, by role.")


class HealthOutput(ModelsOutput):
    status = one_of(["ok", "paused", "degraded"], "`degraded`: no worker is alive.")
    version = words()
    uptime = FloatField(help_text="Seconds.")
    counts = DictField(child=IntegerField())


class WarmUpOutput(ModelsOutput):
    status = words("`success`")
    processing_time = FloatField()


class ProblemOutput(Output):
    code = words("Stable. More codes may be added.")
    message = words("For people. Its wording may change.")
    field = words("Such as `items[2].claim`.", allow_null=True)
    request_id = words("Also in the header X-Request-Id and in the desk's log.")


class ErrorOutput(Output):
    status = words("`error`")
    error = ProblemOutput()
    id = words("The check that failed or is still running, if there is one.", required=False)
