"""Tables as lines that can be quoted alone."""

from collections.abc import Sequence

from lxml import etree

MAX_HEADING_CHARACTERS = 60


def flatten_tables(body: etree._Element) -> None:
    """Turn each table in the extractor's output into one paragraph for each row."""
    for table in reversed(list(body.iter("table"))):
        rows = [list(row.iter("cell")) for row in table.iter("row")]
        paragraphs = []
        headings: list[str] = []
        for cells in rows:
            values = [" ".join(" ".join(cell.itertext()).split()) for cell in cells]
            if _is_heading_row(cells, values) and cells is not rows[-1]:
                headings = values
            elif any(values):
                paragraphs.append(etree.Element("p"))
                paragraphs[-1].text = describe_row(values, headings)
        if not _is_layout(rows):
            table.tag = "div"
            table.text = None
            table[:] = paragraphs
        else:
            for part in table.iter("table", "row", "cell"):
                part.tag = "p" if part.tag == "cell" else "div"


def describe_row(values: Sequence[str], headings: Sequence[str] = ()) -> str:
    """Each value beside its column's heading, since a passage is read without the rows above."""
    if len(headings) != len(values):
        return " | ".join(filter(None, values))
    pairs = zip(headings, values, strict=True)
    return " | ".join(f"{name}: {value}" if name else value for name, value in pairs if value)


def _is_heading_row(cells: Sequence[etree._Element], values: Sequence[str]) -> bool:
    filled = [cell for cell, value in zip(cells, values, strict=True) if value]
    return (
        len(filled) > 1
        and all(cell.get("role") == "head" for cell in filled)
        and max(map(len, values)) <= MAX_HEADING_CHARACTERS
    )


def _is_layout(rows: Sequence[Sequence[etree._Element]]) -> bool:
    """Old sites set whole articles in a cell."""
    return any(len("".join(cell.itertext())) > 1_000 for cells in rows for cell in cells)
