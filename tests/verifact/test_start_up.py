import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def python(*arguments, home, **settings):
    environment = {**os.environ, "VERIFACT_HOME": str(home), "PYTHONPATH": str(ROOT), **settings}
    environment["DJANGO_SETTINGS_MODULE"] = "verifact.settings"
    return subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=home, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("VERIFACT_OFFLINE", "maybe"),
        ("VERIFACT_ANONYMOUS_PER_MINUTE", "0"),
        ("VERIFACT_BASE_URL", "desk.example"),
        ("VERIFACT_TIME_ZONE", "Mars/Olympus"),
    ],
)
def test_a_malformed_setting_stops_start_up_with_its_name(tmp_path, name, value):
    run = python("-m", "verifact", "verify", "Water is wet.", home=tmp_path, **{name: value})
    assert run.returncode == 1
    assert name in run.stderr
    assert "Traceback" not in run.stderr


def test_each_installation_makes_its_own_secret_and_reads_dot_env(tmp_path):
    show = "from verifact import settings as s; print(s.SECRET_KEY, s.VERIFACT_ANONYMOUS_PER_HOUR)"
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir()
    second.mkdir()
    (first / ".env").write_text("VERIFACT_ANONYMOUS_PER_HOUR=7\n")

    key, limit = python("-c", show, home=first).stdout.split()

    assert limit == "7"
    assert python("-c", show, home=first).stdout.startswith(key)
    assert not python("-c", show, home=second).stdout.startswith(key)
    assert (first / "secret_key").stat().st_mode & 0o077 == 0


def test_pages_and_commands_start_without_torch(tmp_path):
    start = """
import sys
import verifact.wsgi, verifact.urls
from django.core.management import get_commands, load_command_class
for name, app in get_commands().items():
    load_command_class(app, name)
print(sorted({"torch", "transformers", "spacy"} & set(sys.modules)))
"""
    run = python("-c", start, home=tmp_path)
    assert run.stdout.strip() == "[]", run.stderr
