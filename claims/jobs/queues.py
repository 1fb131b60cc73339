"""The Redis queues. They only deliver: nothing in them is missed if it is lost."""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis
    from rq import Queue

CHECKS = "checks"
CALLS = "calls"

BRIEF_SECONDS = 2
"""How long someone who is submitting a claim waits for Redis."""


def get_queue(name: str, *, patience: int = BRIEF_SECONDS) -> "Queue":
    import django_rq
    from rq.serializers import JSONSerializer

    connection = _connection(settings.REDIS_URL, patience)
    return django_rq.get_queue(
        name, connection=connection, serializer=JSONSerializer, commit_mode="auto"
    )


def is_reachable() -> bool:
    from redis import RedisError

    try:
        return bool(get_queue(CHECKS).connection.ping())
    except RedisError:
        return False


@cache
def _connection(url: str, patience: int) -> "Redis":
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    # One retry replaces a connection that a restart of Redis has closed.
    return Redis.from_url(
        url,
        socket_connect_timeout=BRIEF_SECONDS,
        socket_timeout=patience,
        retry=Retry(NoBackoff(), 1),
    )
