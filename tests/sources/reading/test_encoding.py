import pytest

from sources.reading.encoding import decode, decode_html

SWEDISH = "Räksmörgåsen kostade 95 € på Öland – en ”rimlig” summa, sade kommunens företrädare."
POLISH = "Rząd ogłosił, że fundusze zostaną przekazane średnim przedsiębiorstwom już jesienią. " * 3
RUSSIAN = "Правительство сообщило, что мост через реку будет открыт весной следующего года. " * 3
JAPANESE = "政府は来年の春に新しい橋が開通すると発表しました。工事は三年間続きました。" * 3


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SWEDISH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        (POLISH, "cp1250"),
        (RUSSIAN, "cp1251"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "iso2022_jp"),
    ],
    ids=lambda value: value[:10],
)
def test_undeclared_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding", "header", "meta"),
    [
        (SWEDISH, "cp1252", "", "iso-8859-1"),
        (SWEDISH, "cp1252", "utf-8", "utf-8"),
        (SWEDISH, "utf-8", "iso-8859-1", "iso-8859-1"),
        (SWEDISH, "cp1252", "no-such-set", "utf-16"),
        (SWEDISH, "cp1252", "zlib", "unicode_escape"),
        (POLISH, "iso-8859-2", "iso-8859-2", "windows-1252"),
        (POLISH, "cp1250", "utf-8", "windows-1250"),
    ],
    ids=lambda value: value[:10],
)
def test_declarations_count_unless_the_bytes_belie_them(text, encoding, header, meta):
    assert text in decode_html(f'<meta charset="{meta}"><p>{text}</p>'.encode(encoding), header)


def test_a_stray_legacy_byte_does_not_garble_a_utf8_page():
    assert decode(SWEDISH.encode() + " café".encode("cp1252")) == f"{SWEDISH} café"
