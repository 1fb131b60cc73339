"""The text of a PDF."""

import re
import threading
from contextlib import closing
from itertools import pairwise

import pypdfium2

from sources.types import Document
from verifact.errors import UnreadableError
from verifact.nlp.text import normalise, one_line

MAX_PAGES = 5_000

# PDFium may not be entered from two threads at once, even for different files.
_pdfium = threading.Lock()
# PDFium puts one of these where it found a word broken across two lines.
_BROKEN_WORD = re.compile("[\x02\ufffe](?:\r\n)?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_PASSWORD_NEEDED = 4


def read_pdf(data: bytes, *, url: str = "") -> Document:
    """The date is left unknown: a PDF records when the file was made, not when it was published."""
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise UnreadableError(f"The PDF has more than {MAX_PAGES:,} pages.")
            about = pdf.get_metadata_dict()
            pages = [_page_text(pdf, number) for number in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code == _PASSWORD_NEEDED:
            raise UnreadableError("The PDF is protected by a password.") from error
        raise UnreadableError("The PDF is damaged and cannot be opened.") from error
    text = "\n\n".join(filter(None, map(_unwrap, pages)))
    if not text:
        raise UnreadableError("The PDF holds no text. If it is a scan, run OCR on it first.")
    return Document(
        text=text,
        url=url,
        title=one_line(about.get("Title", "")),
        author=one_line(about.get("Author", "")),
        media_type="application/pdf",
        original=data,
    )


def _page_text(pdf: pypdfium2.PdfDocument, number: int) -> str:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
        return normalise(_BROKEN_WORD.sub("", text.get_text_range()).translate(_LIGATURES))


def _unwrap(page: str) -> str:
    """Join the lines that only the page's width broke. Headings and table rows stay apart."""
    lines = [line.strip() for line in page.splitlines() if line.strip()]
    if not lines:
        return ""
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    pieces = [lines[0]]
    for previous, line in pairwise(lines):
        is_full = len(previous) >= max(0.75 * width, 30)
        are_rows = _is_row(previous) and _is_row(line)
        runs_on = (is_full or line[0].islower()) and not are_rows
        pieces += [" " if runs_on else "\n\n", line]
    return "".join(pieces)


def _is_row(line: str) -> bool:
    words = line.split()
    return sum(any(map(str.isdigit, word)) for word in words) >= len(words) / 2
