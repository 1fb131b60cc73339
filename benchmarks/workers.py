"""Two one-core workers against one: python -m benchmarks.workers DATA

Real RQ workers check the speed benchmark's claims, on Postgres and Redis. It needs Linux, two idle
cores, and those programs: see docs/deployment.md.
"""

import json
import os
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import django
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.speed_claims import Scene, read_scenes
from tests.support.installation import Installation, wait_until
from tests.support.servers import Postgres, Redis
from tests.support.web import ImitationWeb
from verifact.nlp.keywords import stems

WARM_UP_CLAIMS = 2


def serve(web: ImitationWeb, scenes: Sequence[Scene]) -> None:
    """Each query finds the pages of the claim that it has most words of."""
    served = []
    for number, scene in enumerate(scenes):
        scene.serve(web, f"claim-{number}")
        served.append((stems(scene.claim), web.searxng.results))
    web.searxng.find = lambda query, _: max(served, key=lambda s: len(s[0] & stems(query)))[1]


def checks_a_minute(claims: Sequence[str], cores: Sequence[int], web: dict[str, str]) -> float:
    """In a process of its own, since Django can be set up for one database only."""
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as home:
        services = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url()}
        with Installation(home, **services, **web) as desk:
            desk.run("migrate")
            os.environ.update(desk.settings)
            django.setup()
            for core in cores:
                os.sched_setaffinity(desk.start("worker").pid, {core})
            wait_until(lambda: desk.log.count("The worker is ready") == len(cores), "the workers")
            _check(claims[:WARM_UP_CLAIMS], "thorough")
            started = time.monotonic()
            _check(claims[WARM_UP_CLAIMS:], "auto")
            return 60 * (len(claims) - WARM_UP_CLAIMS) / (time.monotonic() - started)


def _check(claims: Sequence[str], depth: str) -> None:
    from accounts.models import OPERATOR
    from claims.jobs.waiting import wait_for
    from claims.options import CheckOptions
    from claims.sent import Sent
    from claims.services.submissions import submit
    from claims.types import Depth, MethodOptions

    options = CheckOptions(MethodOptions(depth=Depth(depth)), max_results=10)
    for run in [submit(actor=OPERATOR, sent=Sent(claim=c), options=options) for c in claims]:
        if (ended := wait_for(run, seconds=600)).status != ended.Status.SUCCEEDED:
            raise RuntimeError(f"A check did not succeed: {ended.error_message or ended.status}")


def products_in_five_seconds(core: int) -> int:
    os.sched_setaffinity(0, {core})
    matrix, count = np.ones((512, 512), np.float32), 0
    with threadpool_limits(1):
        until = time.monotonic() + 5
        while time.monotonic() < until:
            matrix @ matrix
            count += 1
    return count


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--claims", type=int, default=24)
    arguments = parser.parse_args()
    scenes = read_scenes(arguments.data, arguments.claims + WARM_UP_CLAIMS)
    claims, cores = [scene.claim for scene in scenes], sorted(os.sched_getaffinity(0))[:2]
    checks, products = [], []
    with ImitationWeb() as web:
        serve(web, scenes)
        for used in (cores[:1], cores):
            with ProcessPoolExecutor(len(used), get_context("spawn")) as pool:
                checks.append(
                    pool.submit(checks_a_minute, claims, used, web.environment()).result()
                )
            with ProcessPoolExecutor(len(used), get_context("spawn")) as pool:
                products.append(sum(pool.map(products_in_five_seconds, used)))
    figures = {
        "one_worker_checks_a_minute": checks[0],
        "two_workers_checks_a_minute": checks[1],
        "throughput_ratio": checks[1] / checks[0],
        # Two virtual cores may share one real one, which caps what any program can gain.
        "matrix_rate_ratio": products[1] / products[0],
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
