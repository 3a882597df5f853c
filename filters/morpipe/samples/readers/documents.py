"""Word, Excel and RTF files as lines, with a tab between cells, to be read as text would be."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

from morpipe.samples.readers.table_columns import is_header
from morpipe.stream.errors import MorpipeError
from morpipe.stream.saved_files import reading_as, zipped_names
from morpipe.stream.tables import table_of_sheets
from morpipe.stream.workbooks import read_workbook

SAVE_IT = "save the sample as .docx, .xlsx or plain text"

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# Tracked deletions, and boxes, which are read apart from the line that they hang on.
_UNREAD = (f"{_W}del", f"{_W}moveFrom", f"{_W}txbxContent", f"{_W}pPr")
# In RTF, what was deleted or struck out runs until that is turned off, or its group or cell ends.
_STRUCK = re.compile(
    r"\\(?:deleted|strike)1?\b(?:[^{}\\]|\\(?!(?:deleted0|strike0|plain|cell)\b).)*+", re.DOTALL
)
_MOST_COLUMNS = 63  # as in Word


class SampleDocument(NamedTuple):
    lines: list[str]
    margins: tuple[str, ...] = ()  # a page's header and footer, text boxes, other sheets
    unit: str = "line"


def open_zipped(data: bytes, name: str) -> SampleDocument:
    names = zipped_names(data, name)
    if "xl/workbook.xml" in names:
        return _open_workbook(data, name)
    if any(part.startswith("word/document") for part in names):
        with reading_as("a Word file", name):
            return _open_word(data)
    problem = "a zip file, but neither a Word file nor an Excel workbook"
    raise MorpipeError(problem, SAVE_IT, place=name)


def open_rtf(data: bytes, name: str) -> SampleDocument:
    from striprtf.striprtf import rtf_to_text

    accepted = _STRUCK.sub("", data.decode("latin-1"))
    marked = re.sub(r"\\cell\b", r"\\tab", accepted)  # else a cell ends in a bar
    with reading_as("RTF", name):
        text: str = rtf_to_text(marked)  # type: ignore[no-untyped-call]
    return SampleDocument(text.splitlines())


def _open_workbook(data: bytes, name: str) -> SampleDocument:
    sheets = read_workbook(data, name)
    table = table_of_sheets(sheets, name, is_header)
    rows = [*filter(None, [table.header]), *table.rows]
    lines = [""] * max((row.line for row in rows), default=0)
    for row in rows:
        lines[row.line - 1] = "\t".join(row.cells)
    return SampleDocument(lines, tuple(row.text for row in table.above), "row")


def _open_word(data: bytes) -> SampleDocument:
    from docx import Document

    document = Document(BytesIO(data))
    body = document.element.body
    related = (
        it for it in document.part.rels.values() if it.reltype.endswith(("/header", "/footer"))
    )
    margins = [it.target_part.element for it in related]
    boxes = body.iter(f"{_W}txbxContent")
    margins += (box for box in boxes if next(box.iterancestors(_FALLBACK), None) is None)
    around = dict.fromkeys(line for part in margins for line in _lines(part) if line.strip())
    return SampleDocument(list(_lines(body)), tuple(around))


def _lines(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == f"{_W}p":
            yield from "".join(_runs(child)).split("\n")
        elif child.tag == f"{_W}tr":
            yield from _row(child)
        elif child.tag not in _UNREAD:
            yield from _lines(child)


def _runs(element: Any) -> Iterator[str]:
    """The library's own `Paragraph.text` leaves out tracked insertions and form fields."""
    for child in element:
        if child.tag == f"{_W}r":
            is_struck = child.xpath("w:rPr/w:strike[not(@w:val='0' or @w:val='false')]")
            yield "" if is_struck else child.text
        elif child.tag not in _UNREAD:
            yield from _runs(child)


def _row(row: Any) -> Iterator[str]:
    """A table of one column is only a frame around lines."""
    cells: list[list[str]] = [[]] * min(row.grid_before, _MOST_COLUMNS)
    own = [cell for cell in row.iter(f"{_W}tc") if next(cell.iterancestors(f"{_W}tr")) is row]
    if len(own) == 1:
        yield from _lines(own[0])
        return
    for cell in own:
        cells += [list(_lines(cell)), *[[]] * (min(cell.grid_span, _MOST_COLUMNS) - 1)]
    yield "\t".join(" ".join(" ".join(cell).split()) for cell in cells)
