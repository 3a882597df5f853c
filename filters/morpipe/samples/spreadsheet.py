"""A CSV or TSV with a column of speakers, one of text, and perhaps times."""

from collections.abc import Sequence

from morpipe.samples.sample import SpeakerTurn, TypedSample, milliseconds
from morpipe.samples.sheet_layout import UNIT, SheetLayout, is_time, layout_of, rows_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import warn

_HOURS_IN_SECONDS = 10_000  # no sample is so long, so such times are in ms


def read_spreadsheet(lines: Sequence[str], name: str) -> TypedSample:
    layout = layout_of(lines, name)
    sample = TypedSample(name)
    rows = list(rows_of(lines, layout.separator, name))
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
    units = [unit[1].lower() for at in columns if (unit := UNIT.search(layout.titles[at]))]
    if units:
        return 1000 if units[0] in ("ms", "msec", "milliseconds") else 1
    times = [cell for row in rows for at in columns if at < len(row) and is_time(cell := row[at])]
    is_whole = all(map(str.isdecimal, times))
    return 1000 if is_whole and any(int(time) >= _HOURS_IN_SECONDS for time in times) else 1


def _turns(
    line: int, cells: list[str], layout: SheetLayout, scale: int, name: str
) -> list[SpeakerTurn]:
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
        SpeakerTurn(line, title if kind == "own" else named.get("speaker", "").strip("*: "), cell)
        for kind, title, cell in filled
        if kind in ("text", "own")
    ]
    for turn in turns[:1]:
        times = {}
        for kind, title, cell in filled:
            if kind in ("start", "end") and is_time(cell):
                times[kind] = milliseconds(cell) // (1 if ":" in cell else scale)
            elif kind in ("start", "end", ""):
                turn.notes.append(f"{title}: {cell}" if title else cell)
                if kind:
                    warn(f"{cell!r} is not a time, and is kept in a comment", f"{name}:{line}")
        turn.start, turn.end = times.get("start"), times.get("end")
    return turns
