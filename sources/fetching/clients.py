"""The guarded client, set up from the settings."""

from django.conf import settings

from sources.addresses import host_of
from verifact import __version__
from verifact.net import Client

ROBOT_NAME = "VeriFact"


def user_agent() -> str:
    contact = f" ({settings.VERIFACT_CONTACT})" if settings.VERIFACT_CONTACT else ""
    return f"{ROBOT_NAME}/{__version__}{contact}"


def page_client() -> Client:
    """For addresses that come from users or from the web."""
    return Client(user_agent=user_agent(), allow=settings.VERIFACT_FETCH_ALLOW)


def service_client(base_url: str) -> Client:
    """For a service whose address the operator set, which may therefore be private."""
    return Client(user_agent=user_agent(), allow=[host_of(base_url)])
