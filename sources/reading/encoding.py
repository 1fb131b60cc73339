"""Bytes to text, whatever a page says about itself."""

import codecs
import re

import charset_normalizer

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(
    rb"""<(?:meta[^>]{0,200}?charset|\?xml[^>]{0,50}?encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.I
)
_DECLARATION_WITHIN = 65_536
# Browsers read these labels as the larger sets that pages really use.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "big5hkscs",
}
_NOT_CHARSETS = {"unicode-escape", "raw-unicode-escape", "charmap", "idna", "punycode"}
# Detection does better among the sets that are still met than among all that Python has.
_GUESSES = [
    *(f"cp{number}" for number in (*range(1250, 1259), 874, 932, 949)),
    *("iso8859_2", "koi8_r", "gb18030", "big5", "euc_jp", "utf_16_le", "utf_16_be"),
]
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_MULTIBYTE = re.compile("[^\x00-\x7f\udc80-\udcff]")
_WESTERN_MARKS = frozenset("äöüßåàâçéèêëîïôùûáíóúñãõÄÖÜÅÉÀÇÁÍÓÚÑ‘’‚“”„–—…•·«»€£©®™°§½²´\xa0\xad")


def charset_of(content_type: str) -> str:
    found = re.search(r"""charset\s*=\s*["']?([\w:.-]+)""", content_type, re.IGNORECASE)
    return found[1] if found else ""


def decode(data: bytes, charset: str = "") -> str:
    """By byte order mark, then as UTF-8 if it is, then by `charset`, then by detection."""
    return _decode(data, [charset])


def decode_html(data: bytes, charset: str = "") -> str:
    """As `decode`, with the page's own declaration after the server's."""
    declared = _DECLARATION.search(data, 0, _DECLARATION_WITHIN)
    return _decode(data, [charset, declared[1].decode() if declared else ""])


def _decode(data: bytes, labels: list[str]) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    is_wide = data.count(0, 0, 2000) > len(data[:2000]) / 4
    as_utf8 = data.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(as_utf8))
    if not is_wide and not strays:
        is_jis = data.isascii() and b"\x1b$B" in data
        return data.decode("iso2022_jp", "replace") if is_jis else as_utf8
    if not is_wide and len(_MULTIBYTE.findall(as_utf8)) > strays:
        # UTF-8, into which a template or an advertisement has dropped a few legacy bytes.
        return _STRAY_BYTE.sub(_as_western, as_utf8)
    for label in labels:
        if (text := _strictly(data, label, is_wide=is_wide)) is not None:
            return text
    return _detect(data, is_wide=is_wide)


def _strictly(data: bytes, label: str, *, is_wide: bool) -> str | None:
    try:
        name = codecs.lookup(label).name
        if name in _NOT_CHARSETS or (name.startswith(("utf-16", "utf-32")) and not is_wide):
            return None
        return data.decode(_SUPERSETS.get(name, name))
    except (LookupError, ValueError):
        return None


def _detect(data: bytes, *, is_wide: bool) -> str:
    western = data.decode("cp1252", "replace")
    if not is_wide and _reads_as_western(western):
        return western
    # Markup is ASCII in every candidate, and only drowns the letters that tell them apart.
    sample = data if is_wide else re.sub(rb"<[^<>]{0,2000}>", b" ", data)
    guess = charset_normalizer.from_bytes(sample, cp_isolation=_GUESSES).best()
    return data.decode(guess.encoding, "replace") if guess else western


def _reads_as_western(text: str) -> bool:
    """Detection often takes a few accents or curly quotes for Baltic or Central European."""
    others = [character for character in text if not character.isascii()]
    usual = sum(character in _WESTERN_MARKS for character in others)
    return usual >= 0.95 * len(others) and len(others) <= 0.2 * len(text)


def _as_western(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "ignore")
