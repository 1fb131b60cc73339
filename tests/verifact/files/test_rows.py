import io
import json
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifact.errors import InvalidInputError, TooLargeError
from verifact.files import json_rows, streams
from verifact.files.dates import parse_date
from verifact.files.rows import BadRow, Column, Row, read_rows
from verifact.files.writing import csv_lines, write_xlsx

COLUMNS = [Column("id"), Column("claim", ("statement",), required=True), Column("claim_date")]
CLAIMS = ["Malmö växer, sägs det", 'He said "no"']
OBJECTS = [{"id": n, "claim": claim} for n, claim in enumerate(CLAIMS)]
CSV = 'id,claim\n0,"Malmö växer, sägs det"\n1,"He said ""no"""\n'


def read(data, columns=COLUMNS):
    return list(read_rows(io.BytesIO(data.encode() if isinstance(data, str) else data), columns))


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


SAVED_AS = {
    "csv": CSV,
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CSV.replace("\n", "\r"),
    "byte order mark": CSV.encode("utf-8-sig"),
    "unicode text": 'ID\tClaim\n0\tMalmö växer, sägs det\n1\tHe said "no"\n'.encode("utf-16"),
    "semicolons": 'sep=;\n Id ;STATEMENT;\n0;Malmö växer, sägs det;\n;;\n1;He said "no";\n',
    "title above": f"Claim\nExported today,\n\n{CSV}\n,\n",
    "joined files": CSV.replace("\n1,", "\nid,claim\n1,"),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "fenced": "```json\n// rows\n" + "\n".join(map(json.dumps, OBJECTS)) + "\n```",
    "fenced array": f"```json\n{json.dumps(OBJECTS, indent=2)}\n```\n",
    "json array": json.dumps(OBJECTS, indent=2, ensure_ascii=False).encode("utf-16"),
    "indented objects": "\n".join(json.dumps(each, indent=2) for each in OBJECTS),
    "xlsx": workbook(
        [["Notes"]], [["Report"], [], ["ID", "Claim"], [0.0, CLAIMS[0]], [], [1, CLAIMS[1]]]
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_rows(form):
    rows = [(row.text("id"), row.text("claim")) for row in read(SAVED_AS[form])]
    assert rows == [("0", CLAIMS[0]), ("1", CLAIMS[1])]


@pytest.mark.parametrize(
    ("data", "number", "cause"),
    [
        ('{"claim": "a"}\n{"claim": \n{"claim": "b"}', 2, "not valid JSON"),
        ('oops\n{"claim": "a"}\n{"claim": "b"}', 1, "not valid JSON"),
        ('{"claim": "a"}\n[1]\n{"claim": "b"}', 2, "JSON object"),
        ('{"claim": "a"}\n' + "[" * 100_000 + '\n{"claim": "b"}', 2, "nested deeper"),
        (b'{"claim": "a", "id": "\xc3\xa5"}\n{"claim": "\xff"}\n{"claim": "b"}', 2, "UTF-8"),
        ('[{"claim": "a"}, {"claim": "b"}, {"cla', 3, "from here to the end"),
        ("id,claim\n1,a\n2,\n3,b", 3, "claim is missing"),
        ('id,claim\n1,"open\n2,a\n3,b', 2, "never closed"),
        ("id,claim\n1,a\n2,up 5,000\n3,b", 3, "more cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_row_is_numbered_and_costs_no_other(data, number, cause):
    rows = read(data)
    assert [row.text("claim") for row in rows if isinstance(row, Row)] == ["a", "b"]
    (bad,) = (row for row in rows if isinstance(row, BadRow))
    assert bad.message.startswith(f"Row {number}: ")
    assert cause in bad.message


def test_commas_are_text_in_a_file_of_one_column():
    assert read("claim\nPrices rose by 5,000, he said\n")[0].text("claim") == (
        "Prices rose by 5,000, he said"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no rows"),
        ("id,claim\n", "no rows"),
        ("id,words\n1,a", 'no column headed "claim"'),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (SAVED_AS["xlsx"][:900], "damaged"),
        (bytes(range(256)) * 4, "Save it as UTF-8|no column"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_fault_in_the_whole_file_names_its_cause(data, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(data)


def test_limits_hold(monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_ROW_CHARACTERS", 50)
    long, short = read(json.dumps({"claim": "x" * 200}) + '\n{"claim": "a"}')
    assert ("longer than" in long.message, short.number) == (True, 2)

    monkeypatch.setattr(streams, "MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "0" * 2000)
    with pytest.raises(TooLargeError, match="unpacks"):
        read(packed.getvalue())


def test_nested_rows_may_be_json_in_a_cell():
    columns = [Column("claim"), Column("evidence")]
    text = [Column("text", required=True)]
    table = 'claim,evidence\na,"[{""Text"": ""x""}, ""y""]"\nb,[1] plain words\nc,\nd,[{}]'
    listed, plain, absent, lacking = read(table, columns)
    assert [row.text("text") for row in listed.nested("evidence", text)] == ["x", "y"]
    assert plain.items("evidence") == ["[1] plain words"]
    assert absent.nested("evidence", text) is None
    with pytest.raises(InvalidInputError, match="Row 5: evidence item 1: text is missing"):
        lacking.nested("evidence", text)


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-25", "2024/3/25", "20240325", "2024-03-25T23:30:00-08:00", "25/03/2024"),
        *("3/25/24", "25.3.2024", "25 March 2024", "Mar 25th, 2024", "45376"),
        datetime(2024, 3, 25, 9),
    ],
)
def test_dates_in_any_spelling(cell):
    assert parse_date(cell) == date(2024, 3, 25)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("01/02/2024", "2 January 2024 or 1 February 2024"),
        ("2024-02-30", "not a date"),
        ("25 March", "not a date"),
        (True, "not a date"),
    ],
)
def test_an_unclear_date_is_never_guessed(cell, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_date(cell)


@given(st.binary(max_size=200) | st.text('claim,;"\n{}[]:1 ', max_size=60).map(str.encode))
def test_no_bytes_crash_the_reader(data):
    try:
        assert all(isinstance(row, Row | BadRow) for row in read(b"claim\n" + data) + read(data))
    except InvalidInputError as error:
        assert error.message


def test_text_is_never_written_as_a_formula():
    rows = [[-1, "=1+1"], [2, " @cmd\x07"]]
    assert "".join(csv_lines(["id", "claim"], rows)) == "\ufeffid,claim\r\n-1,'=1+1\r\n2,' @cmd\r\n"
    write_xlsx(stream := io.BytesIO(), ["id", "claim"], rows)
    cell = openpyxl.load_workbook(stream).active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_percentage_is_read_as_the_sheet_shows_it():
    book = openpyxl.Workbook()
    book.active.append(["share", "typed sign", "plain"])
    book.active.append([0.075, 12, 0.5])
    book.active["A2"].number_format, book.active["B2"].number_format = "0.0%", '0"%"'
    book.save(stream := io.BytesIO())
    (row,) = read(stream.getvalue(), [])
    assert row.others == {"share": "7.5%", "typed sign": 12, "plain": 0.5}
