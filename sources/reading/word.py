"""The text of a Word document."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sources.reading.grids import table_lines
from sources.types import Document
from verifact.errors import UnreadableError, VeriFactError
from verifact.files.streams import check_archive
from verifact.nlp.text import normalise, one_line

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Text that tracked changes took out, a text box's second copy, and a paragraph's own settings.
_LEFT_OUT = ("}del", "}moveFrom", "}Fallback", "}pPr")


def read_word(data: bytes) -> Document:
    """Paragraphs and tables in order, with tracked changes accepted.

    The file's own date is when it was saved, not published, so it is not used.
    """
    import docx

    try:
        check_archive(io.BytesIO(data), "It")
        file = docx.Document(io.BytesIO(data))
        text = normalise("\n".join(_lines(file.element.body))).strip()
        title = file.core_properties.title or next(_headings(file), "")
    except VeriFactError:
        raise
    except Exception as error:
        # python-docx passes on whatever its zip and XML readers raise.
        raise UnreadableError("It is not a Word document that can be opened.") from error
    if not text:
        raise UnreadableError("It holds no text.")
    return Document(text=text, title=one_line(title), media_type=MEDIA_TYPE, original=data)


def _headings(file: Any) -> Iterator[str]:
    from docx.text.paragraph import Paragraph

    # `file.paragraphs` would wrap every one of them.
    for element in islice(file.element.body.iterchildren(f"{_W}p"), 3):
        paragraph = Paragraph(element, file)
        if paragraph.style is not None and paragraph.style.name in {"Title", "Heading 1"}:
            yield paragraph.text


def _lines(parent: Any) -> Iterator[str]:
    for child in parent:
        if child.tag == f"{_W}p":
            if line := _text(child).strip():
                yield line
        elif child.tag == f"{_W}tbl":
            rows = [row.findall(f"{_W}tc") for row in child.findall(f"{_W}tr")]
            yield from table_lines([[" ".join(_lines(cell)) for cell in row] for row in rows])
        else:
            yield from _lines(child)


def _text(element: Any) -> str:
    if element.tag == f"{_W}t":
        return element.text or ""
    if str(element.tag).endswith(_LEFT_OUT):
        return ""
    inner = _MARKS.get(element.tag) or "".join(map(_text, element))
    return f"\n{inner}\n" if element.tag == f"{_W}p" else inner
