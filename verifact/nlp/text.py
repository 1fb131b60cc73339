"""Normal forms of text."""

import hashlib
import re
import unicodedata

# Postgres cannot store NUL, nothing can store a lone surrogate, and terminals obey the rest.
# A terminal's colour code goes whole, or its "32m" would read as a number.
_UNSTORABLE = re.compile("\x1b\\[[0-9;]{0,40}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def normalise(text: str) -> str:
    """The stored form: NFC, with plain line breaks and no control characters."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", _LINE_BREAK.sub("\n", text)))


def one_line(text: str) -> str:
    return " ".join(normalise(text).split())


def digest(*parts: str) -> str:
    """A SHA-256 of the parts. For one part it is the SHA-256 of its UTF-8 bytes."""
    return hashlib.sha256("\x00".join(parts).encode()).hexdigest()
