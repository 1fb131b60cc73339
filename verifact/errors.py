"""The errors that VeriFact reports to people. Each has a stable code and names its cause."""

import errno


class VeriFactError(Exception):
    code = "error"
    http_status = 500

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class InvalidInputError(VeriFactError):
    code = "invalid_input"
    http_status = 400


class NotAllowedError(VeriFactError):
    code = "not_allowed"
    http_status = 403


class ConflictError(VeriFactError):
    """The record changed since the caller last saw it."""

    code = "conflict"
    http_status = 409


class TooLargeError(InvalidInputError):
    code = "too_large"
    http_status = 413


class UnreadableError(InvalidInputError):
    """A file or page whose text cannot be had."""

    code = "unreadable"
    http_status = 422


class RateLimitedError(VeriFactError):
    code = "rate_limited"
    http_status = 429

    def __init__(self, message: str, *, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class OverloadedError(RateLimitedError):
    code = "overloaded"
    http_status = 503


class UnavailableError(VeriFactError):
    """Something that a check needs is down. This is never reported as UNVERIFIED."""

    code = "unavailable"
    http_status = 503


class ModelUnavailableError(UnavailableError):
    code = "model_unavailable"


class SearchUnavailableError(UnavailableError):
    code = "search_unavailable"


class PausedError(UnavailableError):
    code = "paused"


class DiskFullError(UnavailableError):
    code = "disk_full"


def explained(error: BaseException) -> VeriFactError | None:
    """The error as people should hear of it, or None if it is a fault in VeriFact."""
    if isinstance(error, VeriFactError):
        return error
    cause: BaseException | None = error
    while cause is not None:
        if (
            getattr(cause, "errno", None) in {errno.ENOSPC, errno.EDQUOT}
            or getattr(cause, "sqlite_errorname", None) in {"SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"}
            or getattr(cause, "sqlstate", None) == "53100"
        ):
            return DiskFullError(
                "The disk is full, so this could not be saved. What was saved before is intact. "
                "Free some space and try again."
            )
        if getattr(cause, "sqlite_errorname", None) == "SQLITE_BUSY":
            return OverloadedError(
                "The database is busy with a long write. Try again shortly.", retry_after=30
            )
        cause = cause.__cause__ or cause.__context__
    return None
