"""Read the list that a migration gives a new desk."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any


def starting_publishers() -> Iterator[dict[str, Any]]:
    """Field values for each publisher, with the tier's slug as `tier`."""
    tier, flags, reason = "", [""], ""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading, _, reason = line[1:].partition("] ")
            tier, *flags = heading.split()
        elif line and not line.startswith("#"):
            patterns, name, owner, more = [*map(str.strip, line.split("|")), "", ""][:4]
            for pattern in patterns.split():
                yield {
                    "pattern": pattern,
                    "name": name,
                    "tier": tier,
                    "flags": flags + more.split(),
                    "owner_group": owner,
                    "reason": reason,
                }
