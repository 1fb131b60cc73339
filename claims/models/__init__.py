from claims.models.checks import Check, CheckEntry
from claims.models.events import Event
from claims.models.intake import REDACTED, Appearance, Claim, EditorialStatus, Submission
from claims.models.repeats import ReusableVerdict
from claims.models.verdicts import LABEL_CHOICES, Citation, Verdict

__all__ = [
    "LABEL_CHOICES",
    "REDACTED",
    "Appearance",
    "Check",
    "CheckEntry",
    "Citation",
    "Claim",
    "EditorialStatus",
    "Event",
    "ReusableVerdict",
    "Submission",
    "Verdict",
]
