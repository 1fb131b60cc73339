"""Why a question brought no usable answer. No message repeats what a server or a model wrote."""

from verifact.errors import UnavailableError


class LlmError(UnavailableError):
    code = "llm_failed"


class BadSetUpError(LlmError):
    """The key, the model's name or the address is wrong, which only the operator can mend."""


class BusyError(LlmError):
    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class OverBudgetError(LlmError):
    """The check's own budget is spent. The server is well."""


class BadAnswerError(LlmError):
    """The server is well, but this answer is of no use."""


class TooLongError(BadAnswerError):
    """A shorter prompt may do."""


class RefusedFieldError(LlmError):
    """The server refused the request as it was worded. A plainer one may do."""
