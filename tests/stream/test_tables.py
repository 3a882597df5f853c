"""A table gives the same rows however it was saved."""

import csv
import io
import zipfile
from datetime import datetime, time

import pytest
from openpyxl import Workbook

from morpipe.stream.errors import MorpipeError
from morpipe.stream.tables import read_table

ROWS = [["niño", "it’s a, b; c"], ['say "hi"', "two\nlines"], ["x|y", "é"]]
READ = [[" ".join(cell.split()) for cell in row] for row in ROWS]
SAVED = [
    ["My table, of 2024"],
    [],
    ["Form", "Note"],
    ROWS[0],
    ["", ""],
    ["Form", "Note"],
    *ROWS[1:],
]


def is_header(cells):
    return cells[:2] == ["Form", "Note"]


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (path := tmp_path / "t").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_table(path, is_header, **options)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", "\t,;|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_separator_encoding_and_line_end(read, encoding, separator, end):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(SAVED)
    table = read(text.getvalue().replace("\r\n", end).encode(encoding))
    assert [row.cells for row in table.above] == SAVED[:1]
    assert [(row.line, row.cells) for row in table.rows] == list(zip([4, 7, 9], READ, strict=True))


def test_the_sheet_with_the_header_is_the_table(read):
    table = read(workbook(about=[["source", "us"]], rules=SAVED, hidden=SAVED))
    assert [row.text for row in table.above] == ["My table, of 2024", "source\tus"]
    assert [row.cells for row in table.rows] == READ


def test_a_workbooks_values_are_text(read):
    [row] = read(workbook(a=[[4.0, 0.1 + 0.2, datetime(2020, 3, 1), time(0, 1, 2, 500_000)]])).rows
    assert row.cells == ["4", "0.3", "2020-03-01", "0:01:02.500"]


def test_quotation_marks_between_tabs_may_be_text(read):
    table = read('a\t"hi" he said\nb\t"go\nc\taway"\n')
    assert [row.cells[1] for row in table.rows] == ['"hi" he said', '"go', 'away"']


def test_a_stray_quotation_mark_is_an_error_or_spoils_one_row(read):
    with pytest.raises(MorpipeError, match=r"t:1: .* never closed"):
        read('a,"b\nc,d\n')
    assert [row.cells for row in read('a,"b\nc,d\n', one_line_rows=True).rows][1] == ["c", "d"]


def zipped(name, size):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, bytes(size))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(a=SAVED, b=SAVED), "'a' and 'b' each hold a table"),
        (lambda: workbook(a=SAVED)[:-40], "cannot be read as"),
        (lambda: zipped("xl/workbook.xml", 9), "cannot be read as a workbook"),
        (lambda: zipped("xl/workbook.xml", 65 << 20), "unpacks to over 64 MB"),
        (lambda: zipped("content.xml", 9), "save it as .xlsx"),
        (lambda: bytes(range(256)), "not text in"),
        (lambda: "a" * 100_001, "t:1: the row is over"),
        (lambda: bytes(17 << 20), "over 16 MB"),
    ],
)
def test_refusals(read, make, message):
    with pytest.raises(MorpipeError, match=message):
        read(make())
