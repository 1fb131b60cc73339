import gettext
import io
import shutil
import subprocess

import pytest
from django.conf import settings

from claims.detection.types import Uncheckable
from claims.summary import summarise_uncheckable
from evidence.types import Statement
from tests.support.records import finished_check

TRANSLATED = ["vi", "sv"]


def catalogue(compiled):
    return gettext.GNUTranslations(io.BytesIO(compiled))._catalog


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext's msgfmt is not installed")
@pytest.mark.parametrize("language", TRANSLATED)
def test_compiled_translations_are_current(language):
    source = settings.LOCALE_PATHS[0] / language / "LC_MESSAGES" / "django.po"
    fresh = subprocess.check_output(["msgfmt", "--check-format", "-o", "-", source])

    assert catalogue(source.with_suffix(".mo").read_bytes()) == catalogue(fresh)


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("kind", Uncheckable)
def test_every_reason_for_not_checking_is_translated(language, kind):
    assert "This" not in summarise_uncheckable(Statement("…", language=language), kind.reason)


@pytest.mark.django_db
def test_the_browsers_language_is_followed_until_the_reader_chooses(client, editor):
    client.force_login(editor)
    page = f"/checks/{finished_check().public_id}/"
    swedish = {"accept-language": "sv-SE"}
    assert "TROLIGEN SANT" in client.get(page, headers=swedish).text

    chosen = client.post("/language/", {"language": "vi", "next": page}, headers=swedish)

    assert chosen.url == page
    shown = client.get(page, headers=swedish).text
    assert '<html lang="vi">' in shown and "CÓ KHẢ NĂNG ĐÚNG" in shown
    assert f'name="next" value="{page}"' in shown
    assert ">English</button>" in shown and ">Tiếng Việt</button>" in shown


@pytest.mark.browser
def test_the_switcher_works_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/methodology/")

    page.get_by_role("button", name="Tiếng Việt").click()

    page.get_by_role("heading", name="Cách kiểm chứng một nhận định").wait_for()
    assert page.url.endswith("/methodology/")
