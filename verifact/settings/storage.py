"""Where data and jobs are kept."""

from verifact.settings import env
from verifact.settings.home import VERIFACT_HOME

VERIFACT_CROSS_LANGUAGE_SEARCH = env.flag("VERIFACT_CROSS_LANGUAGE_SEARCH")

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": VERIFACT_HOME / "verifact.sqlite3",
        "OPTIONS": {
            # Writers queue for the lock up front; upgrading a read lock would fail at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
}
