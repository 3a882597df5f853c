"""A CSV or TSV with a column of speakers, one of text, and perhaps times."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morpipe.samples.sample import CLOCK, Sample, Turn, milliseconds, squeezed
from morpipe.samples.speakers import names_a_role
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import warn

_TITLES = {
    "speaker": """speaker speakers speakername speakerid speakerlabel speakercode spk spkr who name
        participant person talker role tier locuteur hablante parlante sprecher""",
    "text": """text utterance utterances transcript transcription speech sentence said whatwassaid
        words content dialogue dialog message response annotation childutterance childsutterance
        utterancetext texte énoncé texto enunciado testo enunciato äusserung""",
    "start": "start starttime begin begintime onset time timestamp from début inicio inizio",
    "end": "end endtime stop stoptime offset to fin fine",
    "number": "no nr n num number line row turn index id utt utteranceno utterancenumber duration",
}
_KINDS = {title.casefold(): kind for kind, titles in _TITLES.items() for title in titles.split()}
_UNIT = re.compile(r"[\s_(\[]+(ms|msec|milliseconds|s|secs?|seconds|[hms:.]{5,})[)\]]?$", re.I)
_TIME = re.compile(rf"{CLOCK}|\d{{1,9}}(?:[.,]\d+)?")
_SPOKEN_QUOTE = re.compile(r'(?:^|\t)"[^"\t]*(?:"[^"\t]|\t|$)')
_SEPARATORS = "\t;,|"
_MOST_TITLE_ROWS = 30
_LONGEST_LABEL = 30
_HOURS_IN_SECONDS = 10_000  # no sample is so long, so such times are in ms


class SheetLayout(NamedTuple):
    separator: str
    header: int | None  # the index of its line
    titles: list[str]
    kinds: list[str]  # of `_TITLES`; or `own`, for a column that holds one speaker's words


def has_header(lines: Sequence[str]) -> bool:
    return _titled_layout(lines) is not None


def read_spreadsheet(lines: Sequence[str], name: str) -> Sample:
    layout = _titled_layout(lines) or _untitled_layout(lines, name)
    sample = Sample(name)
    rows = list(_rows(lines, layout.separator, name))
    scale = _scale(layout, [cells for _, cells in rows])
    speaker = ""
    for line, cells in rows:
        if cells == layout.titles:
            continue
        if _is_heading(line, cells, layout, bool(speaker)):
            sample.add_heading(line, _heading(cells, layout.separator))
            continue
        for turn in _turns(line, cells, layout, scale, name):
            speaker = turn.speaker = turn.speaker or speaker  # as under a merged cell
            sample.entries.append(turn)
    return sample


def _kind(title: str) -> str:
    bare = squeezed(_UNIT.sub("", title[:60]))
    return _KINDS.get(bare) or ("own" if names_a_role(bare) else "number" if title == "#" else "")


def _titled_layout(lines: Sequence[str]) -> SheetLayout | None:
    for index, line in enumerate(lines[:_MOST_TITLE_ROWS]):
        for separator in _SEPARATORS:
            titles = [" ".join(cell.strip(' "').split()) for cell in line.split(separator)]
            kinds = list(map(_kind, titles))
            if "text" in kinds:  # so the others are notes, as the adult's prompts are
                kinds = ["" if kind == "own" else kind for kind in kinds]
            is_sole = (
                len(titles) == 1 and kinds == ["text"] and squeezed(line) in ("text", "utterance")
            )
            if is_sole or (sum(map(bool, kinds)) > 1 and {"text", "own"} & {*kinds}):
                if "own" in kinds and any(title.endswith((".", "?", "!")) for title in titles):
                    continue  # Child,Mommy!
                firsts = [
                    k if k == "own" or k not in kinds[:at] else "" for at, k in enumerate(kinds)
                ]
                return SheetLayout(separator, index, titles, firsts)
    return None


def _untitled_layout(lines: Sequence[str], name: str) -> SheetLayout:
    """Without a header, the speakers come before the text, and times may stand anywhere."""
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    rows = [cells for _, cells in _rows(lines, separator, name) if sum(map(bool, cells)) > 1]
    kinds, wanted = [], {"words": ["speaker", "text"], "times": ["start", "end"]}
    for column in zip(*rows, strict=False):
        if all(cell.isdecimal() for cell in column) and column[0] == "1":
            kinds.append("number")
            continue
        left = wanted["times" if 2 * sum(map(_is_time, column)) > len(column) else "words"]
        kinds.append(left.pop(0) if left else "")
    if wanted["words"] or any(
        len(row[kinds.index("speaker")]) > _LONGEST_LABEL for row in rows[3:]
    ):
        problem = "cannot tell which columns hold the speaker and the text"
        raise MorpipeError(problem, "name them speaker and text in a row above", place=name)
    return SheetLayout(separator, None, [""] * len(kinds), kinds)


def _is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell))


def _rows(lines: Sequence[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each after its first line."""
    # Tab-separated text is seldom quoted, so there a quotation mark may be part of the speech.
    is_quoted = separator != "\t" or not any(map(_SPOKEN_QUOTE.search, lines))
    ended = [f"{line}\n" for line in (*lines, "", "")]
    reader = csv.reader(
        ended, delimiter=separator, skipinitialspace=True, quotechar='"' if is_quoted else None
    )
    first = 1
    try:
        for cells in reader:
            if any(separator in part for cell in cells for part in cell.split("\n")[2:]) or (
                cells and reader.line_num == len(ended)
            ):
                raise csv.Error('a quotation mark (") is never closed')
            if any(cells := [" ".join(cell.split()) for cell in cells]):
                yield first, cells
            first = reader.line_num + 1
    except csv.Error as error:
        raise MorpipeError(f"the row cannot be read: {error}", place=f"{name}:{first}") from None


def _is_heading(line: int, cells: list[str], layout: SheetLayout, has_begun: bool) -> bool:
    if layout.header is not None and line <= layout.header:
        return True
    spoken = (
        cell for cell, kind in zip(cells, layout.kinds, strict=False) if kind in ("text", "own")
    )
    return not any(spoken) and (layout.header is not None or not has_begun or len(cells) == 1)


def _heading(cells: list[str], separator: str) -> str:
    """`Age: 4;2` from two cells, or from three if the semicolon split it."""
    first, *rest = filter(None, cells)
    if ":" in first.rstrip(":") or not rest:
        return separator.join([first, *rest])
    return f"{first.rstrip(':')}: {separator.join(rest)}"


def _scale(layout: SheetLayout, rows: list[list[str]]) -> int:
    """What a time is divided by: 1,000 if it is in ms."""
    columns = [at for at, kind in enumerate(layout.kinds) if kind in ("start", "end")]
    units = [unit[1].lower() for at in columns if (unit := _UNIT.search(layout.titles[at]))]
    if units:
        return 1000 if units[0] in ("ms", "msec", "milliseconds") else 1
    times = [cell for row in rows for at in columns if at < len(row) and _is_time(cell := row[at])]
    is_whole = all(map(str.isdecimal, times))
    return 1000 if is_whole and any(int(time) >= _HOURS_IN_SECONDS for time in times) else 1


def _turns(line: int, cells: list[str], layout: SheetLayout, scale: int, name: str) -> list[Turn]:
    width = len(layout.kinds)
    if layout.kinds[-1] == "text":  # a comma in speech that was not quoted
        cells = [*cells[: width - 1], f"{layout.separator} ".join(filter(None, cells[width - 1 :]))]
    elif any(cells[width:]):
        problem = f"the row has {len(cells)} cells, and the table {width} columns"
        remedy = f"put quotes around a cell that holds {layout.separator!r}"
        raise MorpipeError(problem, remedy, place=f"{name}:{line}")
    filled = [
        column for column in zip(layout.kinds, layout.titles, cells, strict=False) if column[2]
    ]
    named = {kind: cell for kind, _, cell in filled}
    turns = [
        Turn(line, title if kind == "own" else named.get("speaker", "").strip("*: "), cell)
        for kind, title, cell in filled
        if kind in ("text", "own")
    ]
    for turn in turns[:1]:
        times = {}
        for kind, title, cell in filled:
            if kind in ("start", "end") and _is_time(cell):
                times[kind] = milliseconds(cell) // (1 if ":" in cell else scale)
            elif kind in ("start", "end", ""):
                turn.notes.append(f"{title}: {cell}" if title else cell)
                if kind:
                    warn(f"{cell!r} is not a time, and is kept in a comment", f"{name}:{line}")
        turn.start, turn.end = times.get("start"), times.get("end")
    return turns
