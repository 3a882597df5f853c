"""The table that holds a lab's corrections, as a spreadsheet saves it: rows of named cells."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import zip_longest

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import warn
from morpipe.stream.tables import read_table

CONDITIONS = ("form", "tag", "speaker", "lang", "match_case")
CHANGES = ("new_lemma", "new_tag", "new_feats", "new_deprel", "split")
COLUMNS = (*CONDITIONS, *CHANGES, "note")
VERSION = 1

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
_VERSION_LINE = re.compile(r"\W*morpipe rules (\d{1,9})\b", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|ERROR!|N/A)")
_COMMENT = re.compile(f"(?!{_SHEET_ERROR.pattern})#")

RuleRow = dict[str, str]


def read_rows(path: str) -> Iterator[tuple[int, RuleRow]]:
    """The filled cells of each row under the header, by column, after the row's line."""
    table = read_table(path, _is_header)
    for row in table.above if table.header else table.rows:
        if (version := _VERSION_LINE.match(row.text)) and int(version[1]) > VERSION:
            problem = f"these are rules of version {version[1]}, and we read version {VERSION}"
            raise MorpipeError(problem, "upgrade morpipe", place=table.place(row))
    if not table.header:
        needed = f"form and {' or '.join(CHANGES)}"
        raise MorpipeError("no header row", f"one row must name the columns: {needed}", place=path)
    columns = _columns(titles := table.header.cells, table.place(table.header))
    for row in table.rows:
        named = zip(columns, row.cells, strict=False)
        cells = {name: cell for name, cell in named if cell and name not in ("", "note")}
        if _COMMENT.match(next(iter(cells.values()), "")):
            continue
        for title, cell in zip_longest(titles, row.cells):
            if cell and not title:
                problem = f"{cell!r} is in a column that has no name"
                remedy = f"name the column, or quote a cell that holds {table.separator!r}"
                raise MorpipeError(problem, remedy, place=table.place(row))
        if error := next(filter(_SHEET_ERROR.fullmatch, cells.values()), None):
            problem = f"{error!r} is a spreadsheet's error: it took the cell for a formula"
            raise MorpipeError(problem, "format the column as text", place=table.place(row))
        if cells:
            yield row.line, cells


def _is_header(titles: list[str]) -> bool:
    return {"form"} < set(filter(None, map(_column, titles)))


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
