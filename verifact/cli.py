"""The `verifact` command: every manage.py command, with errors told plainly."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured

from verifact.errors import explained


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "verifact.settings")
    from django.conf import settings
    from django.core.management import execute_from_command_line

    arguments = sys.argv[1:]
    if arguments and not arguments[0].startswith("-"):
        # Django finds commands by module name, which cannot hold a hyphen.
        arguments[0] = arguments[0].replace("-", "_")
    try:
        if not any(argument.startswith("--settings") for argument in arguments):
            # Django would hide a malformed setting behind "unknown command".
            settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(["verifact", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"verifact: {error}")
    except Exception as error:
        if known := explained(error):
            sys.exit(f"verifact: {known}")
        raise
    except KeyboardInterrupt:
        sys.exit(130)
