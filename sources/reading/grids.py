"""A table of plain cells as lines that can each be quoted alone."""

from collections.abc import Iterable, Iterator, Sequence

_MAX_HEADING_CHARACTERS = 60


def labelled(cells: Iterable[tuple[str, str]]) -> str:
    """Pairs of heading and value as one line: "Country: Sweden; Capital: Stockholm"."""
    return "; ".join(
        f"{heading}: {value}" if heading else value for heading, value in cells if value
    )


def table_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first row is taken for headings, unless the table looks like a list of pairs."""
    first = rows[0] if rows else []
    is_headed = len(rows) > 1 and all(len(cell) <= _MAX_HEADING_CHARACTERS for cell in first)
    for number, row in enumerate(rows):
        if number and is_headed and len(row) == len(first) > 2:
            yield labelled(zip(first, row, strict=True))
        elif any(row):
            yield (": " if len(row) == 2 else "; ").join(filter(None, row))
