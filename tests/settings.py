"""The product's settings, in a throwaway data folder and with no network."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="verifact-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(VERIFACT_HOME=_home, VERIFACT_OFFLINE="1")

from verifact.settings import *  # noqa: E402, F403
from verifact.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in the product: threads cannot share an in-memory database without lock errors.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# No test should meet a hidden suggestion by chance.
DESK_STARTING_BLIND_PERCENT = 0
