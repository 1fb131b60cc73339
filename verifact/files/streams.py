"""Open users' files, within limits, and turn their bytes into text."""

import codecs
import io
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import charset_normalizer

from verifact.errors import InvalidInputError, TooLargeError, UnreadableError

MEGABYTE = 2**20
MAX_FILE_BYTES = 2048 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_XML_BYTES = 30 * MEGABYTE
"""Of the parts that are parsed whole, which takes 10 to 30 times their size in memory."""
ZIP_MARK = b"PK\x03\x04"

Source = str | Path | IO[bytes]

_SAMPLE_BYTES = MEGABYTE
_PARSED_WHOLE = re.compile(r"(?!xl/(worksheets/[^/]*$|sharedStrings|pivot|calc)).*\.(xml|rels)")
# Left to choose among every code page, the detector misreads short Western European files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


def name_of(source: Source) -> str:
    name = source if isinstance(source, str | Path) else getattr(source, "name", "")
    return Path(name).name if name and isinstance(name, str | Path) else "The file"


@contextmanager
def open_binary(source: Source, *, limit: int = MAX_FILE_BYTES) -> Iterator[IO[bytes]]:
    """A stream that can seek, at its start. A stream that the caller gave is left open."""
    name = name_of(source)
    with _opened(source) as stream, _seekable(stream, limit) as seekable:
        seekable.seek(0, io.SEEK_END)
        if seekable.tell() > limit:
            raise TooLargeError(f"{name} is larger than the limit of {limit // MEGABYTE:,} MB.")
        seekable.seek(0)
        yield seekable


def peek(stream: IO[bytes], size: int) -> bytes:
    stream.seek(0)
    start = stream.read(size)
    stream.seek(0)
    return start


@contextmanager
def open_text(stream: IO[bytes], name: str) -> Iterator[IO[str]]:
    """Bytes that do not fit the file's encoding become lone surrogates: see `is_damaged`."""
    encoding = _encoding_of(peek(stream, _SAMPLE_BYTES), name)
    errors = "replace" if encoding.startswith(("utf_16", "utf_32")) else "surrogateescape"
    text = io.TextIOWrapper(stream, encoding, errors=errors, newline=None)
    try:
        yield text
    finally:
        if not stream.closed:
            text.detach()


def is_damaged(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def read_text(data: bytes, name: str = "The file") -> str:
    with open_text(io.BytesIO(data), name) as stream:
        text = stream.read()
    if is_damaged(text):
        raise UnreadableError(f"{name} mixes text encodings. Save it again as UTF-8.")
    return text


def check_archive(stream: IO[bytes], name: str) -> list[str]:
    """The members of a zip file, such as xlsx or docx, that unpacks to a bearable size."""
    try:
        with zipfile.ZipFile(stream) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise UnreadableError(f"{name} is damaged or incomplete: {error}.") from error
    stream.seek(0)
    # zipfile never reads past a member's declared size, so the declaration can be trusted.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise TooLargeError(f"{name} unpacks to more than the limit of {limit} MB.")
    if sum(m.file_size for m in members if _PARSED_WHOLE.fullmatch(m.filename)) > MAX_XML_BYTES:
        limit = MAX_XML_BYTES // MEGABYTE
        raise TooLargeError(f"{name} holds more than the limit of {limit} MB of XML. Split it.")
    return [member.filename for member in members]


def _encoding_of(sample: bytes, name: str) -> str:
    as_utf8 = codecs.getincrementaldecoder("utf_8")("replace").decode(sample)
    faults = as_utf8.count("\ufffd")
    accented = sum(not character.isascii() for character in as_utf8) - faults
    # One damaged row must not change how all the others are read.
    if as_utf8.count("\0") * 20 <= len(as_utf8) and faults <= accented:
        return "utf_8_sig"
    guess = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if guess is None or str(guess).count("\0") * 20 > len(sample):
        raise UnreadableError(f"{name} is not text in a known encoding. Save it as UTF-8.")
    return guess.encoding


@contextmanager
def _opened(source: Source) -> Iterator[IO[bytes]]:
    if not isinstance(source, str | Path):
        yield source
        return
    try:
        stream = Path(source).expanduser().open("rb")
    except OSError as error:
        raise InvalidInputError(f"{source} cannot be opened: {error.strerror}.") from error
    with stream:
        yield stream


@contextmanager
def _seekable(stream: IO[bytes], limit: int) -> Iterator[IO[bytes]]:
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        while copy.tell() <= limit and (piece := stream.read(MEGABYTE)):
            copy.write(piece)
        yield copy
