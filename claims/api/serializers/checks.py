"""Checks, batches and claims, as partners see them."""

from rest_framework.serializers import (
    BooleanField,
    DateField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
)

from claims.answers.scoring import Badge
from claims.api.serializers.base import Output, one_of, strings, words
from claims.api.serializers.ratings import StandingOutput
from claims.api.serializers.verdicts import BriefVerdictOutput, VerdictOutput
from claims.models import Check, Submission
from claims.stages import Stage


class FailureOutput(Output):
    code = words()
    message = words()


class SetAsideOutput(Output):
    text = words()
    start = IntegerField()
    end = IntegerField()
    kind = words("Such as `opinion`, `question` or `prediction`.")
    reason = words()


class ScoreOutput(Output):
    overall_score = FloatField(help_text="From 0 to 10.")
    badge = one_of(Badge, "`grey`: the answer has nothing to check.")
    claims_checked = IntegerField()
    claims_verified = IntegerField()
    incomplete = BooleanField(help_text="Some claims failed, and the score leaves them out.")


class BriefEntryOutput(StandingOutput):
    """A claim that a check found. Once judged, it has a verdict or an error."""

    id = words("The claim's.")
    text = words("Worded to stand alone.")
    start = IntegerField(help_text="Where it stands in the submitted text, in code points.")
    end = IntegerField()
    verdict = BriefVerdictOutput(allow_null=True)
    error = FailureOutput(allow_null=True)


class EntryOutput(BriefEntryOutput):
    """A claim that a check found. Once judged, it has a verdict or an error."""

    original = words("As the submission words it.")
    verdict = VerdictOutput(allow_null=True)
    claim_score = FloatField(allow_null=True, help_text="For an AI answer: from 0 to 10.")


class BriefCheckOutput(Output):
    id = words()
    external_id = words(allow_null=True)
    batch_id = words(allow_null=True)
    kind = one_of(Submission.Kind)
    url = words(allow_null=True)
    test = BooleanField(help_text="It was made with a test key, and nothing was checked.")
    status = one_of(Check.Status, "Of the processing. It says nothing of what is true.")
    stage = one_of(Stage)
    poll_after = IntegerField(allow_null=True, help_text="Seconds to wait. Null once it has ended.")
    error = FailureOutput(allow_null=True)
    warnings = strings()
    created_at = DateTimeField()
    finished_at = DateTimeField(allow_null=True)
    claims = BriefEntryOutput(many=True, help_text="The main claim first. There may be none.")
    claims_left = IntegerField(help_text="Found, but past `max_claims`.")


class CheckOutput(BriefCheckOutput):
    claims = EntryOutput(many=True, help_text="The main claim first. There may be none.")
    set_aside = SetAsideOutput(many=True, help_text="Sentences that cannot be checked.")
    score = ScoreOutput(allow_null=True, help_text="For an AI answer, once it has succeeded.")


class MemberOutput(Output):
    id = words("The check's.")
    external_id = words(allow_null=True)
    name = words("An answer's.", allow_null=True)
    status = one_of(Check.Status)
    score = ScoreOutput(allow_null=True, help_text="An answer's, once the batch has ended.")
    rank = IntegerField(allow_null=True, help_text="In a comparison. 1 is best; ties share a rank.")


class BatchOutput(Output):
    id = words()
    test = BooleanField()
    status = one_of(["running", "ended"], "Each check has its own outcome.")
    poll_after = IntegerField(allow_null=True)
    counts = DictField(child=IntegerField(), help_text="Of checks, by status.")
    checks = MemberOutput(many=True, help_text="In the order sent.")
    average_score = FloatField(allow_null=True, help_text="Of the answers that had claims.")


class ClaimOutput(StandingOutput):
    id = words()
    text = words()
    speaker = words()
    claim_date = DateField(allow_null=True)
    language = words()
    is_yours = BooleanField(help_text="You sent it. The others are claims that the desk published.")
    test = BooleanField()
    verdict = BriefVerdictOutput(allow_null=True, help_text="The latest from your own checks.")
