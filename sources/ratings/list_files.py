"""Read and write credibility lists: the desk's own form, and lists that others publish."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import IO

from sources.models import Publisher, Tier
from sources.ratings.patterns import clean_pattern
from sources.types import Flag
from verifact.errors import InvalidInputError, TooLargeError
from verifact.files.columns import fold
from verifact.files.rows import BadRow, Column, Row, read_all_rows
from verifact.files.streams import read_text
from verifact.nlp.text import one_line

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000

HEADER = ["pattern", "name", "tier", "flags", "owner_group", "reason", "scope", "review_on"]

_COLUMNS = [
    Column("pattern", aliases=("domain", "url", "site", "website"), required=True),
    Column("name", aliases=("publisher", "source_name")),
    *(Column(name) for name in HEADER[2:-1]),
    Column("review_on", aliases=("review_date",)),
    Column("score", aliases=("credibility_score", "pc1", "s")),
    Column("status", aliases=("label", "category", "reliability_status", "c")),
]

# Wikipedia's perennial sources list gives a status, in words or as a code, and no number.
_STATUS_SCORES = {
    **dict.fromkeys(("gr", "generallyreliable", "reliable"), 0.85),
    **dict.fromkeys(("nc", "m", "noconsensus", "marginallyreliable", "mixed"), 0.5),
    **dict.fromkeys(("gu", "generallyunreliable", "unreliable"), 0.2),
    **dict.fromkeys(("d", "b", "deprecated", "blacklisted", "fake", "satire"), 0.05),
}


@dataclass(frozen=True)
class RatedRow:
    """A publisher with a tier."""

    pattern: str
    name: str
    tier_id: int
    flags: list[str]
    owner_group: str
    reason: str
    scope: str
    review_on: date | None


@dataclass(frozen=True)
class ScoredRow:
    """A site with an outside list's score."""

    pattern: str
    score: float
    is_satire: bool


@dataclass(frozen=True)
class ListFile:
    name: str
    rated: tuple[RatedRow, ...]
    scored: tuple[ScoredRow, ...]
    problems: tuple[str, ...] = ()


def read_list(stream: IO[bytes], *, file_name: str, name: str) -> ListFile:
    """Bad rows are named in `problems`; the others are kept."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"{file_name} is over the limit of {MAX_BYTES // 2**20} MB.")
    tiers = {fold(key): tier.pk for tier in Tier.objects.all() for key in (tier.slug, tier.name)}
    rows: dict[str, RatedRow | ScoredRow] = {}
    problems = []
    for row in read_all_rows(_as_rows(data), _COLUMNS, most=MAX_ROWS, name=file_name):
        if isinstance(row, BadRow):
            problems.append(row.message)
            continue
        try:
            entry = _entry(row, tiers)
            if rows.setdefault(entry.pattern, entry) != entry:
                raise InvalidInputError(
                    f"{entry.pattern} is rated in an earlier row, which stands."
                )
        except InvalidInputError as error:
            problems.append(row.failed(error).message)
    if not rows:
        raise InvalidInputError(f"No row of {file_name} could be used. {problems[0]}")
    return ListFile(
        name=one_line(name)[:80],
        rated=tuple(row for row in rows.values() if isinstance(row, RatedRow)),
        scored=tuple(row for row in rows.values() if isinstance(row, ScoredRow)),
        problems=tuple(problems),
    )


def publisher_rows() -> Iterator[list[object]]:
    """Under HEADER, in the form that `read_list` reads back."""
    for each in Publisher.objects.select_related("tier").order_by("pattern"):
        flags = " ".join(each.flags)
        yield [
            each.pattern,
            each.name,
            each.tier.name,
            flags,
            each.owner_group,
            each.reason,
            each.scope,
            each.review_on,
        ]


def _as_rows(data: bytes) -> IO[bytes]:
    """CRED-1's JSON is one object with a member for each domain."""
    try:
        whole = (
            json.loads(read_text(data))
            if data[:64].strip(b"\xef\xbb\xbf \r\n\t")[:1] == b"{"
            else None
        )
    except (ValueError, RecursionError):
        whole = None
    if whole and all(isinstance(member, dict) for member in whole.values()):
        lines = (json.dumps({**member, "domain": domain}) for domain, member in whole.items())
        data = "\n".join(lines).encode()
    return io.BytesIO(data)


def _entry(row: Row, tiers: dict[str, int]) -> RatedRow | ScoredRow:
    pattern = clean_pattern(row.text("pattern"))
    if not (tier := row.text("tier")):
        return ScoredRow(pattern, _score(row), fold(row.text("status")) in {"satire", "s"})
    if fold(tier) not in tiers:
        raise InvalidInputError(f"there is no tier {tier[:80]!r}.")
    return RatedRow(
        pattern=pattern,
        name=_words(row, "name", 200) or pattern[:200],
        tier_id=tiers[fold(tier)],
        flags=_flags(row),
        owner_group=_words(row, "owner_group", 200),
        reason=_words(row, "reason", 2000),
        scope=_words(row, "scope", 200),
        review_on=row.date("review_on"),
    )


def _words(row: Row, column: str, most: int) -> str:
    # Our own export guards a formula with an apostrophe.
    text = re.sub(r"^'(?=[=+@-])", "", one_line(row.text(column)))
    if len(text) > most:
        raise InvalidInputError(f"{column} is longer than {most} characters.")
    return text


def _flags(row: Row) -> list[str]:
    left = fold(" ".join(map(str, row.items("flags") or ())))
    found = [flag.value for flag in Flag if fold(flag) in left]
    if len(left) != sum(len(fold(flag)) for flag in found):
        raise InvalidInputError(f"flags may only be {', '.join(Flag)}.")
    return found


def _score(row: Row) -> float:
    written = row.text("score")
    if not written:
        if (score := _STATUS_SCORES.get(fold(row.text("status")))) is None:
            raise InvalidInputError("it has no tier, no score and no known status.")
        return score
    try:
        score = float(written.replace(",", ".").removesuffix("%")) / (100 if "%" in written else 1)
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise InvalidInputError(f"the score {written[:20]!r} is not a number from 0 to 1.")
    return round(score, 4)
