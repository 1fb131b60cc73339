"""The product as pip installs it, run from an empty folder. Its dependencies are this venv's."""

import os
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.installation import ROOT, Installation, wait_until
from tests.support.servers import HOST, free_port

PACKAGES = ["accounts", "claims", "dashboard", "evidence", "sources", "verifact"]
SCRIPT = """
import verifact.api
result = verifact.api.check("Oslo is in Norway.", evidence=["Oslo is the capital of Norway."])
print(verifact.api.__file__, result["label"])
"""


def pip(*arguments):
    flags = ["--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *flags], check=True)


def files_in(folder, names):
    found = (path for name in names for path in (folder / name).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file() and path.suffix != ".pyc"}


def page_at(url):
    try:
        return httpx.get(url, trust_env=False, timeout=60).raise_for_status().text
    except httpx.TransportError:
        return None


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", ROOT, "--wheel-dir", folder)
    pip("install", "--no-compile", "--target", folder / "site", *folder.glob("*.whl"))
    return folder / "site"


def test_the_wheel_holds_every_file_of_the_product(installed):
    templates = {"verifact" / path for path in files_in(ROOT, ["templates"])}
    assert files_in(installed, PACKAGES) == files_in(ROOT, PACKAGES) | templates


@pytest.mark.skipif(not shutil.which("git") or not (ROOT / ".git").exists(), reason="No git clone.")
def test_an_install_from_a_git_url_holds_the_same_files(installed, tmp_path):
    if subprocess.check_output(["git", "status", "--porcelain", *PACKAGES, "templates"], cwd=ROOT):
        pytest.skip("There are uncommitted changes.")
    pip("install", "--no-compile", "--target", tmp_path, f"git+{ROOT.as_uri()}")
    assert files_in(tmp_path, PACKAGES) == files_in(installed, PACKAGES)


@pytest.mark.models
def test_the_installed_product_checks_and_serves(installed, tmp_path):
    with Installation(tmp_path, PYTHONPATH=str(installed)) as desk:
        environment = os.environ | desk.settings
        output = subprocess.check_output(
            [sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment, text=True
        )
        assert output.split() == [str(installed / "verifact" / "api.py"), "supported"]

        port = free_port()
        desk.start("serve", "--port", port)
        assert "Is it true?" in wait_until(lambda: page_at(f"http://{HOST}:{port}/"), "the server")
        assert "--paper" in page_at(f"http://{HOST}:{port}/static/verifact/base.css")
        assert "/welcome/" in desk.log
