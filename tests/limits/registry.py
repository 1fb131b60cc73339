"""Each row of docs/limits.md, with a way to try it at any size."""

from collections.abc import Callable
from dataclasses import dataclass

from verifact.errors import VeriFactError

MEGABYTE = 2**20
LIMITS = []


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    unit: str
    attempt: Callable
    """Takes a size, then fixtures by name. It raises VeriFactError if the size is refused."""
    far: int = 100
    """How many times the limit is far past it. 0 where nothing gets past the first refusal."""
    slow: str = ""
    """Those of at, past and far that are too slow to try in every run."""
    needs_models: bool = False
    """They are loaded before the cap is set."""
    cuts: bool = False
    """The excess is dropped, and the attempt returns how much was kept."""
    says: str = ""
    """Words of the refusal, where it does not give the limit's number."""

    @property
    def number(self):
        return f"{self.most // MEGABYTE if self.unit == 'MB' else self.most:,}"

    @property
    def sizes(self):
        sizes = {"at": self.most, "past": self.most + 1, "far": self.most * self.far}
        return {step: size for step, size in sizes.items() if size}


def limit(what, most, unit="", **details):
    def register(attempt):
        LIMITS.append(Limit(what, most, unit, attempt, **details))
        return attempt

    return register


def accepted(reply):
    """Raises what an HTTP refusal says."""
    if reply.status_code >= 400:
        assert reply.status_code < 500, reply.text
        raise VeriFactError(reply.text)
    return reply


def words(characters):
    return ("the bridge is open and " * (characters // 23 + 1))[: characters - 1] + "s"
