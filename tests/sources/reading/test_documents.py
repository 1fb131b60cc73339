import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.page_reading import measure_articles, measure_encodings
from sources.reading import isolation, read_document
from sources.reading.markdown import read_markdown
from tests.support.web import article
from tests.support.web.pdf import pdf_of
from verifact.errors import UnreadableError

SENTENCE = "The harbour was dredged to nine metres in the spring."

# The real helper, with an extractor that two magic words can hang or kill.
FAULTY_HELPER = """
import os, time
from sources.reading import helper
real = helper.read_html
def read_html(data, **details):
    if b"HANG" in data: time.sleep(600)
    if b"CRASH" in data: os._exit(139)
    return real(data, **details)
helper.read_html = read_html
helper.main()
"""


def test_a_pdf_is_read_to_its_last_page_whatever_it_is_served_as():
    first = [
        "Annual report",
        "The harbour was dredged to nine metres in the spring, and the",
        "quay was rebuilt.",
    ]
    data = pdf_of(first, ["Traffic rose by 12 per cent."], title="Port report")
    document = read_document(data, media_type="text/html")
    assert document.text.split("\n\n") == [
        "Annual report",
        "The harbour was dredged to nine metres in the spring, and the quay was rebuilt.",
        "Traffic rose by 12 per cent.",
    ]
    assert (document.title, document.media_type) == ("Port report", "application/pdf")
    assert document.original == data


@pytest.mark.parametrize(
    ("data", "media_type", "reason"),
    [
        (pdf_of([]), "", "OCR"),
        (b"%PDF-1.4 and no more", "", "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00", "image/png", "image/png"),
        (b"PK\x03\x04\x00\x00", "", "binary"),
        (b" \n", "text/plain", "no text"),
    ],
    ids=["scan", "damaged", "image", "zip", "blank"],
)
def test_what_cannot_be_read_says_why(data, media_type, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_document(data, media_type=media_type)


def test_plain_text_uses_the_charset_of_its_header():
    document = read_document("Łódź".encode("iso-8859-2"), media_type='text/plain; charset="latin2"')
    assert document.text == "Łódź"


def test_a_hang_or_a_crash_costs_only_that_page(monkeypatch):
    pool = isolation._Pool()
    monkeypatch.setattr(isolation, "COMMAND", [sys.executable, "-c", FAULTY_HELPER])
    monkeypatch.setattr(isolation, "_pool", pool)

    def outcome(text):
        try:
            return read_document(article(text).encode(), seconds=2 if text == "HANG" else 60).text
        except UnreadableError as error:
            return error.message

    with ThreadPoolExecutor(6) as threads:
        hung, crashed, *others = threads.map(outcome, ["HANG", "CRASH", *[SENTENCE] * 4])
    pool.stop()
    assert "within 2 seconds" in hung
    assert "crashed" in crashed
    assert others == [SENTENCE] * 4


def test_saved_articles_reach_the_floor(shared_data):
    assert measure_articles(shared_data / "pages")["mean_word_f1"] >= 0.93


def test_no_saved_page_is_garbled(shared_data):
    result = measure_encodings(shared_data / "pages")
    assert (result["unread"], result["garbled"]) == ([], [])


def test_a_stray_nul_does_not_make_text_binary():
    assert read_document(f"{SENTENCE}\0\n".encode()).text == SENTENCE


def test_front_matter_may_have_spaces_at_its_line_ends():
    document = read_markdown(f"--- \ntitle: Harbour \n---\t\n{SENTENCE}".encode())
    assert (document.title, document.text) == ("Harbour", SENTENCE)
