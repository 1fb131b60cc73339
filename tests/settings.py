"""The product's settings, in a throwaway data folder and with no network."""

import atexit
import os
import shutil
import tempfile

import environ

_home = tempfile.mkdtemp(prefix="verifact-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(VERIFACT_HOME=_home, VERIFACT_OFFLINE="1", DATABASE_URL="", REDIS_URL="")

from verifact.settings import *  # noqa: E402, F403
from verifact.settings import DATABASES  # noqa: E402

if os.environ.get("VERIFACT_TEST_POSTGRES"):
    from tests.support.servers import Postgres

    _postgres = Postgres().__enter__()
    atexit.register(_postgres.__exit__)
    DATABASES["default"] = environ.Env.db_url_config(_postgres.url())
else:
    # A file, as in the product: threads cannot share an in-memory database without lock errors.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# No test should meet a hidden suggestion by chance.
DESK_STARTING_BLIND_PERCENT = 0
# No test asks the hub for a translation model.
VERIFACT_TRANSLATION_MODEL = "none"
