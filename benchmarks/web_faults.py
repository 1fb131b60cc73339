"""What bad pages and dead providers cost a whole check: python -m benchmarks.web_faults

Runs `verifact verify` in this process, with the real models, against the imitation web.
"""

import io
import json
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import django

from tests.support.web import Answer, Fault, ImitationWeb

CLAIM = "The harbour at Alby was dredged to a depth of nine metres."
REPORTS = [
    "The port authority has finished dredging the harbour at Alby, which is now nine metres deep.",
    "Alby harbour was dredged to a depth of nine metres, so larger ferries can call there.",
    "After months of work, dredgers have deepened the harbour at Alby to nine metres.",
    "A survey found that the dredged harbour at Alby has a depth of nine metres throughout.",
    "Fishermen welcomed the dredging that took Alby harbour down to nine metres.",
    "The council paid for the harbour at Alby to be dredged to nine metres in depth.",
]
FAULTS = [Fault.HANG, Fault.DRIP, Fault.HUGE, Fault.LOOP]


def healthy(web: ImitationWeb) -> None:
    web.use("searxng")
    for host, text in enumerate(REPORTS, 10):
        web.add_page("/report", text, host=host)


def four_bad_pages(web: ImitationWeb) -> None:
    for host, fault in enumerate(FAULTS, 2):
        web.add_page("/bad", CLAIM, host=host, fault=fault, snippet="")
    healthy(web)


def four_bad_pages_on_one_site(web: ImitationWeb) -> None:
    web.use("searxng")
    for number, fault in enumerate(FAULTS):
        web.add_page(f"/bad/{number}", CLAIM, fault=fault, snippet="")
    for number, text in enumerate(REPORTS):
        web.add_page(f"/report/{number}", text)


def providers_fail(web: ImitationWeb) -> None:
    web.use("tavily", "brave", "searxng")
    web.tavily.answer = web.tavily.OUT_OF_QUOTA
    web.brave.answer = web.searxng.answer = Answer(503)


def provider_hangs(web: ImitationWeb) -> None:
    web.use("searxng")
    web.searxng.answer = Answer(fault=Fault.HANG)


def measure(arrange: Callable[[ImitationWeb], None]) -> dict[str, Any]:
    from django.conf import settings
    from django.core.management import call_command

    with ImitationWeb() as web:
        arrange(web)
        output = io.StringIO()
        started = time.monotonic()
        with suppress(SystemExit):
            arguments = [CLAIM, "--json", "--max-results=10"]
            call_command("verify", *arguments, stdout=output, stderr=io.StringIO())
        seconds = time.monotonic() - started
    result = json.loads(output.getvalue())
    return {
        "scene": arrange.__name__,
        "outcome": result.get("label") or result["error"]["code"],
        "pages_used": result.get("sources_analyzed", 0),
        "seconds": round(seconds, 1),
        "share_of_deadline_plus_5": round(seconds / (settings.VERIFACT_PAGE_SECONDS + 5), 2),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="verifact.settings", VERIFACT_HOME=home, VERIFACT_OFFLINE="1"
        )
        django.setup()
        # Loads the models, as a running worker already has.
        measure(healthy)
        scenes = [healthy, four_bad_pages, four_bad_pages_on_one_site]
        for scene in [*scenes, providers_fail, provider_hangs]:
            print(json.dumps(measure(scene)), flush=True)
