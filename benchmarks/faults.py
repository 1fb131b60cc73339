"""Run checks on real workers while workers are killed, Redis is emptied and Postgres is restarted.

python -m benchmarks.faults

It needs the Postgres, pgvector and Redis programs: see docs/deployment.md.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle
from subprocess import Popen
from typing import Any

import django

from tests.support.installation import Installation, wait_until
from tests.support.servers import Postgres, Redis

FAULTS = 12
STALL_SECONDS = 900
"""With no check ending for this long, those still open count as stuck."""


@dataclass
class Cluster:
    desk: Installation
    postgres: Postgres
    redis: Redis
    workers: list[Popen[bytes]]
    accepted: list[int] = field(default_factory=list)
    jobs: int = 0

    def submit(self, count: int) -> None:
        from accounts.models import OPERATOR
        from claims.models import Check
        from claims.options import CheckOptions
        from claims.sent import Sent
        from claims.services.submissions import submit
        from claims.types import Depth, MethodOptions
        from sources.types import Document

        options = CheckOptions(MethodOptions(depth=Depth.FAST))
        for _ in range(min(count, self.jobs - len(self.accepted))):
            # All different, so that no cache spares a worker the work.
            year = 1700 + len(self.accepted)
            evidence = (Document(f"Traffic first crossed the harbour bridge in {year}."),)
            sent = Sent(claim=f"The harbour bridge opened in {year}.", documents=evidence)
            check = submit(
                actor=OPERATOR, sent=sent, options=options, priority=Check.Priority.BATCH
            )
            self.accepted.append(check.pk)

    def kill_worker(self) -> None:
        self.workers.pop(0).kill()
        self.workers.append(self.desk.start("worker"))

    def empty_redis(self) -> None:
        self.redis.client().flushall()

    def restart_redis(self) -> None:
        self.redis.stop()
        self.submit(self.jobs // 20)
        time.sleep(3)
        self.redis.start()

    def restart_postgres(self) -> None:
        from django.db import connection

        self.postgres.crash()
        time.sleep(3)
        self.postgres.start()
        connection.close()


def wait_for_ended(count: int) -> bool:
    """False if the workers stall first."""
    from claims.models import Check

    ended = Check.objects.exclude(status__in=Check.OPEN)
    try:
        while (so_far := ended.count()) < count:
            wait_until(lambda: ended.count() > so_far, "a check to end", STALL_SECONDS)
    except TimeoutError:
        return False
    return True


def disturb(cluster: Cluster) -> Counter[str]:
    """Faults fall at even steps of the work, so a slow machine meets as many as a fast one."""
    faults: list[Callable[[], None]] = [
        cluster.kill_worker,
        cluster.empty_redis,
        cluster.restart_postgres,
        cluster.kill_worker,
        cluster.restart_redis,
        cluster.restart_postgres,
    ]
    caused: Counter[str] = Counter()
    jitter = random.Random(0)
    cluster.submit(cluster.jobs // 2)
    for step, fault in zip(range(1, FAULTS + 1), cycle(faults), strict=False):
        if not wait_for_ended(cluster.jobs * step // (FAULTS + 2)):
            break
        time.sleep(jitter.uniform(0, 0.3))
        fault()
        caused[fault.__name__] += 1
        print(f"{step}/{FAULTS} {fault.__name__}", file=sys.stderr)
        cluster.submit(cluster.jobs // 20)
    cluster.submit(cluster.jobs)
    wait_for_ended(cluster.jobs)
    return caused


def account_for(accepted: list[int]) -> dict[str, Any]:
    """A check is lost unless it is still open, or succeeded with a verdict and an event."""
    from django.db.models import Count

    from claims.models import Check

    checks = Check.objects.filter(pk__in=accepted).annotate(
        results=Count("verdicts", distinct=True), endings=Count("events", distinct=True)
    )
    stuck = checks.filter(status__in=Check.OPEN).count()
    done = checks.filter(status=Check.Status.SUCCEEDED, results__gte=1, endings__gte=1).count()
    return {
        "jobs": len(accepted),
        "lost": len(accepted) - done - stuck,
        "duplicated": (checks.filter(results__gt=1) | checks.filter(endings__gt=1)).count(),
        "stuck": stuck,
        "started_again": checks.filter(attempts__gt=1).count(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=200)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as home:
        addresses = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url()}
        with Installation(home, **addresses) as desk:
            desk.run("migrate")
            os.environ.update(desk.settings)
            django.setup()
            started = time.monotonic()
            workers = [desk.start("worker") for _ in range(arguments.workers)]
            cluster = Cluster(desk, postgres, redis, workers, jobs=arguments.jobs)
            faults = disturb(cluster)
            figures = account_for(cluster.accepted)
            figures["workers_that_died_unasked"] = sum(
                w.poll() is not None for w in cluster.workers
            )
            figures |= {"faults": dict(faults), "seconds": round(time.monotonic() - started)}
            is_sound = not (figures["lost"] or figures["duplicated"] or figures["stuck"])
            if not is_sound:
                print(desk.log[-20_000:], file=sys.stderr)
    print(json.dumps(figures))
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
