"""The data folder, and the secret key that the first run leaves in it."""

import secrets
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from verifact.settings import env

VERIFACT_HOME = (
    Path(env.text("VERIFACT_HOME", platformdirs.user_data_dir("verifact"))).expanduser().resolve()
)


def _stored_secret_key() -> str:
    path = VERIFACT_HOME / "secret_key"
    with FileLock(VERIFACT_HOME / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(64))
        return path.read_text().strip()


try:
    VERIFACT_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.text("VERIFACT_SECRET_KEY") or _stored_secret_key()
except OSError as error:
    raise ImproperlyConfigured(
        f"The setting VERIFACT_HOME must be a folder that can be written to: {error}"
    ) from error
