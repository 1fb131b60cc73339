"""From the bytes of a page or a file to its text."""

import codecs
import re

from sources.reading.encoding import charset_of, decode
from sources.reading.isolation import extract
from sources.types import Document
from verifact.errors import UnreadableError
from verifact.nlp.text import normalise

_HTML_TYPES = {"text/html", "application/xhtml+xml"}
_UNSTATED_TYPES = {"", "application/octet-stream", "binary/octet-stream"}
_OPENS_AS_HTML = re.compile(rb"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_SNIFFED_BYTES = 1024


def read_document(
    data: bytes, *, url: str = "", media_type: str = "", seconds: float = 60.0
) -> Document:
    """Read HTML, PDF or plain text. `media_type` may be a whole Content-Type header.

    Raises UnreadableError, also when extraction crashes or takes more than `seconds`.
    """
    stated = media_type.partition(";")[0].strip().lower()
    charset = charset_of(media_type)
    opening = data[:_SNIFFED_BYTES]
    if opening.lstrip().startswith(b"%PDF-"):
        kind = "pdf"
    elif stated in _HTML_TYPES or (stated != "text/plain" and _OPENS_AS_HTML.search(opening)):
        kind = "html"
    elif stated == "application/pdf":
        kind = "pdf"
    elif stated.startswith("text/") or (stated in _UNSTATED_TYPES and not _is_binary(opening)):
        return _read_text(data, url, charset)
    else:
        raise UnreadableError(f"It is {stated or 'binary data'}, not a web page, a PDF or text.")
    return extract(kind, data, url=url, charset=charset, seconds=seconds)


def _is_binary(opening: bytes) -> bool:
    if b"\x00" not in opening or opening.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        return False
    # An export may leave a stray NUL in text. Even compressed data is a tenth control bytes.
    return len(_CONTROL.findall(opening)) > len(opening) / 20


def _read_text(data: bytes, url: str, charset: str) -> Document:
    text = normalise(decode(data, charset)).strip()
    if not text:
        raise UnreadableError("It holds no text.")
    return Document(text=text, url=url, original=data)
