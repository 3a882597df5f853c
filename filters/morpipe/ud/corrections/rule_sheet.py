"""The table that holds a lab's corrections, as a spreadsheet saves it: rows of named cells."""

import csv
import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import StringIO

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import warn
from morpipe.stream.reading import BOM, decode, open_reader

CONDITIONS = ("form", "tag", "speaker", "lang", "match_case")
CHANGES = ("new_lemma", "new_tag", "new_feats", "new_deprel", "split")
COLUMNS = (*CONDITIONS, *CHANGES, "note")
VERSION = 1
MAX_BYTES = 16 << 20

_OTHER_NAMES = {
    "word": "form",
    "pos": "tag",
    "upos": "tag",
    "language": "lang",
    "lemma": "new_lemma",
    "new_pos": "new_tag",
    "new_upos": "new_tag",
    "feats": "new_feats",
    "features": "new_feats",
    "new_features": "new_feats",
    "notes": "note",
    "comment": "note",
}
_NAMES = {name.replace("_", ""): _OTHER_NAMES.get(name, name) for name in (*COLUMNS, *_OTHER_NAMES)}
_SEPARATORS = "\t,;|"
_VERSION_LINE = re.compile(r"\W*morpipe rules (\d{1,9})\b", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|ERROR!|N/A)")
_COMMENT = re.compile(f"(?!{_SHEET_ERROR.pattern})#")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

RuleRow = dict[str, str]


def read_rows(path: str) -> Iterator[tuple[int, RuleRow]]:
    """The filled cells of each row under the header, by column, after the row's line."""
    lines = _read_lines(path)
    start, separator = _find_header(lines, path)
    rows = _cells(lines, start, separator, path)
    line, titles = next(rows)
    columns = _columns(titles, f"{path}:{line}")
    for line, cells in rows:
        named = zip(columns, cells, strict=False)
        row = {name: cell for name, cell in named if cell and name not in ("", "note")}
        if cells == titles or _COMMENT.match(next(iter(row.values()), "")):
            continue
        for index, cell in enumerate(cells):
            if cell and not (index < len(titles) and titles[index]):
                problem = f"{cell!r} is in a column that has no name"
                remedy = f"name the column, or put quotes around a cell that holds {separator!r}"
                raise MorpipeError(problem, remedy, place=f"{path}:{line}")
        if error := next(filter(_SHEET_ERROR.fullmatch, row.values()), None):
            problem = f"{error!r} is a spreadsheet's error: it took the cell for a formula"
            raise MorpipeError(problem, "format the column as text", place=f"{path}:{line}")
        if row:
            yield line, row


def _read_lines(path: str) -> list[str]:
    data = b""
    with open_reader(path) as read:
        while len(data) <= MAX_BYTES and (chunk := read(MAX_BYTES)):
            data += chunk
    if data.startswith(_WORKBOOKS):
        raise MorpipeError("a workbook, not a table of text", "save it as CSV UTF-8", place=path)
    if b"\0" in data:
        problem = "not UTF-8 (it has zero bytes, as UTF-16 does)"
        raise MorpipeError(problem, "save it as CSV UTF-8", place=f"{path}:1")
    if len(data) > MAX_BYTES:
        raise MorpipeError(f"the rules are over {MAX_BYTES >> 20} MB long", place=path)
    return StringIO(decode(data, path).removeprefix(BOM), newline=None).readlines()


def _find_header(lines: list[str], path: str) -> tuple[int, str]:
    """The index of the first line that names `form` and another column, and its separator."""
    for index, line in enumerate(lines):
        if (version := _VERSION_LINE.match(line)) and int(version[1]) > VERSION:
            problem = f"these are rules of version {version[1]}, and we read version {VERSION}"
            raise MorpipeError(problem, "upgrade morpipe", place=f"{path}:{index + 1}")
        for separator in _SEPARATORS:
            names = {_column(title) for title in line.split(separator)}
            if "form" in names and names - {"form", ""}:
                return index, separator
    raise MorpipeError(
        "no header row",
        f"one row must name the columns, between tabs or commas: form and {' or '.join(CHANGES)}",
        place=path,
    )


def _column(title: str) -> str:
    """`New Lemma` is `new_lemma`. Empty if the column is not ours."""
    return _NAMES.get(_squeezed(title), "")


def _squeezed(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower())


def _columns(titles: list[str], place: str) -> list[str]:
    columns = [_column(title) for title in titles]
    for title, name in zip(titles, columns, strict=True):
        if name not in ("", "note") and columns.count(name) > 1:
            raise MorpipeError(f"two columns are both {name}", "keep one", place=place)
        if title and not name:
            # To ignore a misspelt condition would make its rules fire on too many words.
            if near := get_close_matches(_squeezed(title), _NAMES, 1, 0.8):
                remedy = f"did you mean {_NAMES[near[0]]}?"
                raise MorpipeError(f"unknown column {title!r}", remedy, place=place)
            warn(f"the column {title!r} is ignored; the columns are {', '.join(COLUMNS)}", place)
    return columns


def _cells(
    lines: list[str], start: int, separator: str, path: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row from `start` on, after its first line, with blanks and line breaks evened out."""
    # Not strict, which would refuse a blank after a closing quote.
    reader = csv.reader([*lines[start:], "\n", "\n"], delimiter=separator, skipinitialspace=True)
    first = start + 1
    try:
        for cells in reader:
            if cells and start + reader.line_num == len(lines) + 2:
                problem = 'a quotation mark (") is never closed'
                raise MorpipeError(problem, "close or remove it", place=f"{path}:{first}")
            yield first, [" ".join(cell.split()) for cell in cells]
            first = start + reader.line_num + 1
    except csv.Error as error:
        raise MorpipeError(f"the row cannot be read: {error}", place=f"{path}:{first}") from None
