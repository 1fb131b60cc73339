"""Publishing, mail and rechecks."""

from urllib.parse import urlsplit

import environ

from verifact.settings import env

VERIFACT_FEEDBACK_PER_HOUR = env.integer("VERIFACT_FEEDBACK_PER_HOUR", 10, minimum=1)
VERIFACT_APPEAL_DAYS = env.integer("VERIFACT_APPEAL_DAYS", 7, minimum=1)

VERIFACT_RECHECK_DAYS = env.number("VERIFACT_RECHECK_DAYS", 7)
VERIFACT_RECHECK_QUERIES_PER_DAY = env.integer("VERIFACT_RECHECK_QUERIES_PER_DAY", 100)

VERIFACT_WAYBACK_KEYS = env.text("VERIFACT_WAYBACK_KEYS")
VERIFACT_WAYBACK_URL = env.url("VERIFACT_WAYBACK_URL", "https://web.archive.org")


def _mail_server(url: str) -> dict[str, object]:
    if not urlsplit(url).scheme.startswith(("smtp", "console")):
        raise ValueError(url)
    server: dict[str, object] = environ.Env.email_url_config(url)
    return server


_mail: dict[str, object] = env.parsed(
    "VERIFACT_EMAIL_URL", {}, _mail_server, "an address such as smtp+tls://user:password@host:587"
)
VERIFACT_SENDS_MAIL = bool(_mail)
EMAIL_BACKEND = _mail.get("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend")
EMAIL_HOST = _mail.get("EMAIL_HOST")
EMAIL_PORT = _mail.get("EMAIL_PORT") or 25
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER")
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD")
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("VERIFACT_EMAIL_FROM", "verifact@localhost")
