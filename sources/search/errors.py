"""How an outside service can fail. Each message names the service."""

from verifact.errors import UnavailableError


class ProviderError(UnavailableError):
    """A failure that may pass. Several in a row rest the service."""

    code = "provider_failed"
    is_worth_retrying = True


class NoAnswerError(ProviderError):
    """It timed out or blocks us, and asking again at once would only waste time."""

    is_worth_retrying = False


class QuotaError(ProviderError):
    code = "quota_exhausted"
    is_worth_retrying = False

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BadKeyError(ProviderError):
    """The key or the set-up is wrong, which only the operator can mend."""

    code = "bad_key"
    is_worth_retrying = False


class SlowDownError(ProviderError):
    code = "slow_down"

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class BadQueryError(ProviderError):
    """It refused this one query, and is otherwise well."""

    code = "bad_query"


class NotCalledError(ProviderError):
    """It is paused, resting or at its rate, so no call was made."""

    code = "not_called"
    is_worth_retrying = False
