from claims.models.checks import Check, CheckEntry
from claims.models.events import Event
from claims.models.intake import Appearance, Claim, EditorialStatus, Submission
from claims.models.verdicts import LABEL_CHOICES, Citation, Verdict

__all__ = [
    "LABEL_CHOICES",
    "Appearance",
    "Check",
    "CheckEntry",
    "Citation",
    "Claim",
    "EditorialStatus",
    "Event",
    "Submission",
    "Verdict",
]
