"""The one reader of tables, as a spreadsheet saves them or a person types them."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from os import fspath
from typing import NamedTuple

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.saved_files import MAX_BYTES, OLD_OFFICE, ZIP, lines_of, read_whole
from morpipe.stream.workbooks import SheetCells, read_workbook

SEPARATORS = "\t,;|"
MAX_ROW = 100_000  # characters
MAX_TITLE_ROWS = 200
_MAX_CELL_LINES = 200

IsHeader = Callable[[list[str]], object]


class TableRow(NamedTuple):
    line: int  # where it starts
    cells: list[str]  # with blanks and line breaks evened out
    text: str  # as it was typed, for a title; a workbook's cells have tabs between them


class SavedTable(NamedTuple):
    """Empty rows are left out, and so is a header that is repeated further down."""

    name: str
    separator: str
    above: list[TableRow]  # titles and notes, and then what a workbook's other sheets hold
    header: TableRow | None
    rows: list[TableRow]  # all of them, if there is no header

    def place(self, row: TableRow) -> str:
        return f"{self.name}:{row.line}"


def read_table(
    path: AnyPath, is_header: IsHeader, *, one_line_rows: bool = False, limit: int = MAX_BYTES
) -> SavedTable:
    """A workbook, or text with any of the `SEPARATORS`. The header is the first row that passes.

    With `one_line_rows`, a stray quotation mark spoils its own row and is no error.
    """
    data, name = read_whole(path, limit), fspath(path)
    if data.startswith((ZIP, OLD_OFFICE)):
        return table_of_sheets(read_workbook(data, name), name, is_header)
    return table_of_lines(lines_of(data, name), name, is_header, one_line_rows=one_line_rows)


def table_of_lines(
    lines: Sequence[str], name: str, is_header: IsHeader, *, one_line_rows: bool = False
) -> SavedTable:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_ROW:
            problem = f"the row is over {MAX_ROW:,} characters long"
            raise MorpipeError(problem, place=f"{name}:{number}")
    start, separator = _header_line(lines, is_header)
    titles = _rows(lines[:start], 0, separator, name, one_line_rows=True)
    rows = _rows(lines, start, separator, name, one_line_rows=one_line_rows)
    return _table(name, separator, [*titles, *rows], is_header)


def table_of_sheets(sheets: Mapping[str, SheetCells], name: str, is_header: IsHeader) -> SavedTable:
    """The table is on the one sheet that has a header, or else on the longest."""
    rows = {
        title: [row for item in sheet.items() if any((row := _sheet_row(*item)).cells)]
        for title, sheet in sheets.items()
    }
    headed = [title for title in rows if _table(name, "\t", rows[title], is_header).header]
    if headed[1:]:
        problem = f"the sheets {headed[0]!r} and {headed[1]!r} each hold a table"
        raise MorpipeError(problem, "keep one, or hide the others", place=name)
    title = headed[0] if headed else max(rows, key=lambda title: len(rows[title]), default="")
    table = _table(name, "\t", rows.pop(title, []), is_header)
    table.above.extend(row for sheet in rows.values() for row in sheet)
    return table


def _sheet_row(number: int, cells: list[str]) -> TableRow:
    cells = _evened(cells)
    return TableRow(number, cells, "\t".join(cells).strip())


def _table(name: str, separator: str, rows: list[TableRow], is_header: IsHeader) -> SavedTable:
    for at, header in enumerate(rows[:MAX_TITLE_ROWS]):
        if is_header(header.cells):
            below = [row for row in rows[at:] if row.cells != header.cells]
            return SavedTable(name, separator, rows[:at], header, below)
    return SavedTable(name, separator, [], None, rows)


def _header_line(lines: Sequence[str], is_header: IsHeader) -> tuple[int, str]:
    """Its index and its separator; or else 0, and the separator that most lines have."""
    filled = [at for at, line in enumerate(lines) if line.strip(f"{SEPARATORS} ")]
    for at in filled[:MAX_TITLE_ROWS]:
        for separator in sorted(SEPARATORS, key=lambda mark: mark not in lines[at]):
            if is_header(_evened(_loose_cells(lines[at], separator))):
                return at, separator
            if not any(mark in lines[at] for mark in SEPARATORS):
                break
    return 0, max(SEPARATORS, key=lambda mark: sum(mark in line for line in lines))


def _rows(
    lines: Sequence[str], at: int, separator: str, name: str, *, one_line_rows: bool
) -> Iterator[TableRow]:
    while at < len(lines):
        line, length = lines[at], 1
        if '"' not in line:
            cells = line.split(separator)
        elif quoted := _quoted_cells(
            lines[at : at + (one_line_rows or _MAX_CELL_LINES)], separator
        ):
            cells, length = quoted
        elif separator == "\t":  # which is seldom quoted, so the mark is part of the text
            cells = line.split(separator)
        elif line.count('"') % 2 and not one_line_rows:
            problem = 'a quotation mark (") is never closed'
            raise MorpipeError(problem, "close or remove it", place=f"{name}:{at + 1}")
        else:
            cells = _loose_cells(line, separator)
        if any(cells := _evened(cells)):
            yield TableRow(at + 1, cells, line)
        at += length


def _quoted_cells(lines: Sequence[str], separator: str) -> tuple[list[str], int] | None:
    """The row that the lines start with, and how many it takes, if its quotes are in order."""
    blank_after_quote = re.compile(f'" +(?=[{separator}]|$)')
    ended = (blank_after_quote.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    # Two stray marks would make one cell of the rows between them.
    inside = [part for cell in cells for part in cell.split("\n")[1:]]
    rows = sum(part.count(separator) >= max(len(cells) - 1, 1) for part in inside)
    return None if rows > (separator != "\t") else (cells, reader.line_num)


def _loose_cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _evened(cells: list[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells]
