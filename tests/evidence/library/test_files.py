import io
from datetime import date

import docx
import pytest

from evidence.library import files
from evidence.library.files import find_documents, read_document
from verifact.errors import InvalidInputError, TooLargeError


def read(data, name):
    return read_document(io.BytesIO(data.encode() if isinstance(data, str) else data), name=name)


def test_markdown_loses_its_marks_and_keeps_its_front_matter():
    document = read(
        "---\nurl: https://town.example/a\ndate: 2020-05-17\n---\n# The *bridge*\n\n"
        "It [opened](https://x.example) in\n~~1931~~ **1932**.\n\n"
        "| Span | Metres | Lanes |\n|---|---|---|\n| Main | 503 | 8 |\n",
        "a.md",
    )
    assert document.text.splitlines() == [
        "The bridge",
        "It opened in 1932.",
        "Span; Metres; Lanes",
        "Span: Main; Metres: 503; Lanes: 8",
    ]
    assert (document.title, document.url) == ("The bridge", "https://town.example/a")
    assert document.published == date(2020, 5, 17)


def test_word_is_read_in_order_with_tracked_changes_accepted():
    file = docx.Document()
    file.add_heading("Annual report", 1)
    paragraph = file.add_paragraph("Sales were ")
    for change, words in (("del", "low"), ("ins", "high")):
        wrapper = docx.oxml.OxmlElement(f"w:{change}")
        wrapper.append(paragraph.add_run(words)._r)
        paragraph._p.append(wrapper)
    cells = file.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Staff", "41"
    file.add_paragraph("The end.")
    file.save(stream := io.BytesIO())
    document = read(stream.getvalue(), "report.DOCX")
    assert document.text == "Annual report\nSales were high\nStaff: 41\nThe end."
    assert (document.title, document.published) == ("Annual report", None)


def test_plain_text_is_titled_after_its_file():
    document = read("Malmö växer.".encode("cp1252"), "town_news-2019-2020.txt")
    assert (document.text, document.title) == ("Malmö växer.", "town news 2019-2020")


def test_a_table_of_figures_is_read_with_its_headings():
    table = io.BytesIO(b"Census\n\nTown;People;Note\nLund;94393;\nYstad;20195;port\n")
    assert [found.document.text for found in find_documents(table, name="towns.csv")] == [
        "Town: Lund; People: 94393",
        "Town: Ystad; People: 20195; Note: port",
    ]


def test_rows_can_be_read_as_one_document():
    assert read('{"text": "One."}\n{"text": "Two."}', "a.jsonl").text == "One.\n\nTwo."


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", b"not a zip", "damaged"),
        ("a.doc", b"x", "Save it as docx"),
        ("a.txt", b"  ", "no text"),
        ("a.md", b"<!-- -->", "no text"),
        ("a.png", b"\x89PNG\0\0", "binary"),
        ("a.csv", b"words\nOne.", 'no column headed "text"'),
        ("a.jsonl", b'{"text": "One.", "date": "01/02/2024"}', "Row 1: published"),
    ],
)
def test_an_unreadable_file_is_named_with_its_cause(name, data, cause):
    with pytest.raises(InvalidInputError, match=f"^{name}.*{cause}"):
        read(data, name)


def test_an_overlong_document_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_DOCUMENT_CHARACTERS", 10)
    with pytest.raises(TooLargeError, match="Split it"):
        read("More than ten characters.", "a.txt")
