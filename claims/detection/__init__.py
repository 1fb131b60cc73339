"""Find the claims worth checking in an article, a transcript or a chat answer."""

from claims.detection.checkability import why_not_checkable
from claims.detection.detector import detect_claims
from claims.detection.types import ClaimType, DetectedClaim, Detection, SetAside

__all__ = [
    "ClaimType",
    "DetectedClaim",
    "Detection",
    "SetAside",
    "detect_claims",
    "why_not_checkable",
]
