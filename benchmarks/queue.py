"""Time the queue's pages at 10,000 claims and at 100,000: python -m benchmarks.queue

It fills a throwaway SQLite desk with made-up claims. Times are CPU times of whole requests.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import accumulate
from typing import Any

import django

MOST_SLOWDOWN = 2.0
REPEATS = 7
VOCABULARY = [f"{a}{b}{c}on" for a in "bdfgklmnprstvz" for b in "aeiou" for c in "bdgklmnprt"]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
STAGES = {
    "new": 50,
    "in_progress": 3,
    "returned": 1,
    "awaiting_approval": 1,
    "approved": 1,
    "closed": 20,
    "declined": 24,
}
PAGES = {
    "all open, by priority": "",
    "page 20": "page=20",
    "mine": "show=mine",
    "unassigned, newest first": "show=unassigned&sort=newest",
    "overdue": "show=overdue",
    "flagged": "show=flagged",
    "to approve": "show=approval",
    "published": "show=closed",
    "everything": "show=all",
    "most asked": "sort=requests",
    "by due date": "sort=due",
    "likely false, from partners": "suggestion=refuted&sender=partner",
    "search, rare words": f"q={VOCABULARY[500]}+{VOCABULARY[600]}",
    "search, the commonest word": f"q={VOCABULARY[0]}",
}


def insert(prototype: Any, rows: list[dict[str, Any]]) -> None:
    """Rows of column values over those of an unsaved record. The ORM is several times slower."""
    from django.db import connection

    meta = prototype._meta
    usual = {
        field.column: field.get_db_prep_save(getattr(prototype, field.attname), connection)
        for field in meta.concrete_fields
    }
    columns, marks = ", ".join(f'"{name}"' for name in usual), ", ".join(["%s"] * len(usual))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {meta.db_table} ({columns}) VALUES ({marks})",
            [list((usual | row).values()) for row in rows],
        )


def add_claims(ids: range, members: list[int], chance: random.Random) -> None:
    """A claim, its submission, check, verdict and ticket all have the same id."""
    from claims.editorial import search
    from claims.editorial.models import Ticket
    from claims.models import Appearance, Check, CheckEntry, Claim, Submission, Verdict
    from claims.types import Label
    from evidence.index import service as index
    from evidence.index.types import Item

    texts = {n: " ".join(chance.choices(VOCABULARY, cum_weights=ZIPF, k=8)) for n in ids}
    labels = [label.value for label in Label]

    def rows(*links: str, **values: Callable[[int], Any]) -> list[dict[str, Any]]:
        return [
            dict.fromkeys(["id", *links], n) | {name: value(n) for name, value in values.items()}
            for n in ids
        ]

    public_id = "{:032x}".format
    insert(Claim(), rows("fingerprint", public_id=public_id, text=texts.get))
    insert(Submission(kind="claim", channel="page"), rows(public_id=public_id, text=texts.get))
    insert(Appearance(start=0, end=40), rows("submission_id", "claim_id"))
    insert(Check(status="succeeded"), rows("submission_id", public_id=public_id))
    insert(
        Verdict(statement={}, method={}, probabilities={}, net_score=0, confidence=0.8),
        rows("run_id", "claim_id", public_id=public_id, label=lambda _: chance.choice(labels)),
    )
    insert(CheckEntry(position=0), rows("run_id", "claim_id", "appearance_id", "verdict_id"))
    tickets = rows("claim_id", "verdict_id", "machine_verdict_id")
    insert(Ticket(), [row | _standing(members, chance) for row in tickets])
    index.add(search.COLLECTION, (Item(str(n), text) for n, text in texts.items()))


def _standing(members: list[int], chance: random.Random) -> dict[str, Any]:
    stage = chance.choices(list(STAGES), list(STAGES.values()))[0]
    is_owned = stage != "new" or chance.random() < 0.1
    entered = datetime.now() - timedelta(minutes=chance.randrange(500_000))
    return {
        "stage": stage,
        "is_open": stage not in {"closed", "declined"},
        "sender": chance.choice(["staff", "reader", "partner"]),
        "assignee_id": chance.choice(members) if is_owned else None,
        "due_on": str(date.today() + timedelta(chance.randint(-5, 20))) if is_owned else None,
        "entered_at": str(entered),
        "ranked_at": str(entered - timedelta(days=10 * chance.random())),
        "requests": int(chance.paretovariate(2)),
        "times_raised": int(chance.random() < 0.02),
    }


def milliseconds(client: Any, address: str) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        response = client.get(address)
        times.append(time.process_time() - started)
        if response.status_code != 200 or b"/desk/claims/" not in response.content:
            raise RuntimeError(f"{address} shows no claim.")
    return 1000 * statistics.median(times)


def measure(sizes: list[int]) -> dict[str, list[float]]:
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.test import Client

    from accounts.models import User
    from claims.models import Claim

    call_command("migrate", verbosity=0)
    members = [User.objects.create_user(f"editor-{n}", role="editor") for n in range(8)]
    client, chance = Client(SERVER_NAME="localhost"), random.Random(0)
    client.force_login(members[0])
    times: dict[str, list[float]] = {}
    for first, last in zip([0, *sizes], sizes, strict=False):
        with transaction.atomic():
            add_claims(range(first + 1, last + 1), [member.pk for member in members], chance)
        addresses = {name: f"/desk/?{query}" for name, query in PAGES.items()}
        addresses["one claim's review"] = f"/desk/claims/{Claim.objects.earliest('id').public_id}/"
        for name, address in addresses.items():
            times.setdefault(name, []).append(milliseconds(client, address))
    connection.close()
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    sizes = parser.parse_args().sizes
    with tempfile.TemporaryDirectory() as home:
        # Set and empty, so that a .env file cannot point this at a real desk.
        os.environ.update(VERIFACT_HOME=home, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "verifact.settings"
        django.setup()
        times = measure(sizes)
    print(f"{'Page, in ms':<30}{sizes[0]:>10,}{sizes[1]:>10,}{'Ratio':>8}")
    for name, (small, large) in times.items():
        print(f"{name:<30}{small:>10.1f}{large:>10.1f}{large / small:>8.2f}")
    return int(any(large > MOST_SLOWDOWN * small for small, large in times.values()))


if __name__ == "__main__":
    sys.exit(main())
