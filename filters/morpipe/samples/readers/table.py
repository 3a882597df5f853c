"""A table with a column of speakers and one of text, or with a column for each speaker."""

import re
from collections.abc import Sequence
from itertools import pairwise

from more_itertools import map_reduce

from morpipe.samples.clock import divide_times, is_time, milliseconds, settle_unit
from morpipe.samples.glossary import is_of_the_sample, meaning
from morpipe.samples.labels import is_field, is_like_a_name, is_namesake, is_never_speech
from morpipe.samples.readers.runs import (
    are_words,
    carry_speakers,
    joined_sentences,
    joined_words,
    take_labels,
)
from morpipe.samples.readers.table_columns import (
    UNIT,
    TableColumns,
    columns_of,
    is_header,
    label_in,
    role_in_title,
)
from morpipe.samples.readers.tiers import AnnotationTier, add_tiers
from morpipe.samples.readers.typed_lines import read_typed, unclear_columns
from morpipe.samples.sample import SpeakerTurn, TypedSample, are_timed, is_finished, most
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import warn
from morpipe.stream.tables import SavedTable, TableRow, table_of_lines

_TYPED_LINE = re.compile(r"[^\t|]{0,60}?[^\W\d][\w\])]{0,30}(?::\s*[^\s,;|]| [-–] )")
_LOOKED_AT = 300  # lines
_OF_THE_CHILD = ("name", "age", "born", "sex", "date", "dialect", "code")


def looks_like_table(lines: Sequence[str]) -> bool:
    """Typed lines have commas and tabs too, and may have `Child, Examiner` in their heading."""
    try:
        filled = [*filter(str.strip, lines)][:_LOOKED_AT]
        table = table_of_lines(filled, "", is_header, one_line_rows=True)
    except MorpipeError:
        return False
    columns = columns_of(table)
    if not table.header:
        return columns.speaker is not None and _is_untitled_table(table, columns)
    if not columns.have_speech or len(columns.titles) == 1:
        return columns.have_speech
    split = [row for row in table.rows if row.cells[1:] and not _TYPED_LINE.match(row.cells[0])]
    return bool(split) and 2 * len(split) > table.rows.index(split[-1])


def _is_untitled_table(table: SavedTable, columns: TableColumns) -> bool:
    full = [row for row in table.rows if _cell(row, columns.speaker) and _cell(row, columns.text)]
    if not full or 3 * len(full) <= 2 * (full[-1].line - full[0].line + 1):
        return False
    if table.separator in "\t|":  # two cells with one of these between them are a way of typing
        is_wide = any(len(row.cells) > 2 and not _is_of_a_form(row) for row in full)
        return is_wide and most(not _TYPED_LINE.match(row.cells[0]) for row in full)
    is_prose = most(row.text.partition(table.separator)[2][:1] == " " for row in full)
    if is_prose and most(": " in row.text for row in full):
        return False
    has_code = any(is_never_speech(label_in(_cell(row, columns.speaker))) for row in full)
    return 3 * len(full) > len(table.rows) and (has_code or not is_prose)


def _is_of_a_form(row: TableRow) -> bool:
    """`Client:`, `Kit Moss`, `DOB:`, `2020-03-14`."""
    first, *keys = row.cells[:-1:2] or [""]
    is_key = meaning("roles", first) or is_field(first)
    return bool(is_key) and any(meaning("fields", key) in _OF_THE_CHILD for key in keys)


def read_table(lines: Sequence[str], name: str) -> TypedSample:
    table = table_of_lines(lines, name, is_header)
    columns = columns_of(table)
    if not columns.have_speech:
        return read_typed(_one_column(table, len(lines)), name)
    sample = _RowReader(table, columns).read()
    turns = sample.turns
    _settle_times(turns, table, columns)
    sample.is_recorded = are_timed(turns)
    if sample.is_recorded and columns.are_tiers:
        _read_as_tiers(sample, table, columns)
        return sample
    carry_speakers(take_labels(turns), (turn for turn in turns if not turn.speaker))
    if sample.is_recorded and are_words(turns):
        sample.replace_turns(joined_words(turns))
    elif sample.is_recorded and columns.have_spans and columns.speaker is None:
        sample.replace_turns(joined_sentences(turns))
    return sample


def _one_column(table: SavedTable, length: int) -> list[str]:
    """A spreadsheet of typed lines, one in each row."""
    lines, apart = [""] * length, 0
    for row in table.rows:
        cells = [*filter(None, row.cells)]
        apart += len(cells) > 1 and f"{table.separator} " not in row.text
        lines[row.line - 1] = f"{table.separator} ".join(cells)
    is_staggered = len({bool(row.cells[0]) for row in table.rows}) > 1
    if table.header or is_staggered or 3 * apart > len(table.rows):
        raise unclear_columns(table.name)
    return lines


def _cell(row: TableRow, at: int | None) -> str:
    return row.cells[at] if at is not None and at < len(row.cells) else ""


class _RowReader:
    def __init__(self, table: SavedTable, columns: TableColumns) -> None:
        self._table, self._columns = table, columns
        self._sample = TypedSample(table.name, unit="row")
        named = {columns.text, columns.speaker, columns.participant, *columns.own, *columns.numbers}
        others = {at: title for at, title in enumerate(columns.titles) if at not in named}
        self._facts = {at: title for at, title in others.items() if self._is_of_the_child(title)}
        self._notes = {at: title for at, title in others.items() if at not in self._facts}
        self._said = map_reduce(
            table.rows,
            lambda row: label_in(_cell(row, columns.speaker)),
            lambda row: _cell(row, columns.text),
        )

    def _is_of_the_child(self, title: str) -> bool:
        is_name = meaning("roles", title) == "child" and self._columns.speaker is not None
        return is_name or meaning("fields", title) in _OF_THE_CHILD

    def read(self) -> TypedSample:
        """A column such as `Age` becomes a heading, once for each value that it has."""
        for row in self._table.above:
            self._remark(row)
        stated: set[str] = set()
        for row in self._table.rows:
            facts = {
                f"{title}: {cell}" for at, title in self._facts.items() if (cell := _cell(row, at))
            }
            if turns := [] if self._is_note(row) else self._turns(self._mended(row)):
                for fact in sorted(facts - stated):
                    self._sample.remark(row.line, fact)
                stated |= facts
                self._sample.entries += turns
            elif re.search(r"\w", row.text):  # and is not the rule under a Markdown header
                self._remark(row)
        return self._sample

    def _remark(self, row: TableRow) -> None:
        """`Age: 4;2` from two cells, or from three if the semicolon split it."""
        cells = [*filter(None, row.cells)]
        text, separator = cells[0], self._table.separator
        for before, cell in pairwise(cells):
            if ":" not in before[:-1] and (is_field(before) or meaning("roles", before)):
                text = f"{text.rstrip(':')}: {cell}"
            else:
                text += f";{cell}" if separator == ";" and cell[0].isdecimal() else f", {cell}"
        self._sample.remark(row.line, text)

    def _is_note(self, row: TableRow) -> bool:
        """`Total,2`, or a sentence that stands where a label should."""
        columns, (first, *others) = self._columns, filter(None, row.cells)
        is_timed = is_time(_cell(row, columns.start).strip("[]()"))
        if len(row.cells) == 1 < len(columns.titles) or not re.search(r"[\w?]", row.text):
            return True
        if not self._table.header and _is_of_a_form(row):
            return True
        if cell := _cell(row, columns.speaker):
            label = label_in(cell)
            is_long = label.count(" ") > 1 and (not is_like_a_name(label) or is_finished(label))
            is_odd = is_long or (is_field(label) and not is_namesake(label, self._said[label]))
            return not label or (is_odd and not (is_timed and columns.are_tiers))
        if is_timed or (is_finished(first) and columns.speaker is None and columns.start is None):
            return False
        key, colon, _ = first.partition(":")
        return (is_field(key) and bool(colon or others)) or (not others and is_of_the_sample(first))

    def _mended(self, row: TableRow) -> TableRow:
        """A comma in speech that was not quoted cuts it into cells."""
        table, text, width = self._table, self._columns.text, len(self._columns.titles)
        rest = row.cells[text:] if text is not None else []
        is_cut = not table.header and table.separator == "," and ", ".join(rest) in row.text
        if rest and (text == width - 1 or is_cut):
            said = f"{table.separator.strip()} ".join(filter(None, rest))
            return row._replace(cells=[*row.cells[:text], said])
        if any(row.cells[width:]):
            problem = f"the row has {len(row.cells)} cells, and the table {width} columns"
            remedy = f"put quotes around a cell that holds {table.separator!r}"
            raise MorpipeError(problem, remedy, place=table.place(row))
        return row

    def _turns(self, row: TableRow) -> list[SpeakerTurn]:
        columns = self._columns
        speakers = {at: columns.titles[at] for at in sorted(columns.own)}
        if columns.text is not None:
            speakers = {columns.text: label_in(_cell(row, columns.speaker))}
        elif not columns.are_tiers:
            speakers = {at: role_in_title(title) or title for at, title in speakers.items()}
        turns = [
            SpeakerTurn(row.line, who, _cell(row, at))
            for at, who in speakers.items()
            if _cell(row, at)
        ]
        if not turns:
            return []
        noted = [(title, cell) for at, title in self._notes.items() if (cell := _cell(row, at))]
        turns[-1].notes = [f"{title}: {cell}" if title else cell for title, cell in noted]
        times = (columns.start, columns.end, columns.duration)
        start, end, duration = (self._time(row, at, turns[-1].notes) for at in times)
        if end is None and start is not None and duration is not None:
            end = start + duration
        for turn in turns if columns.are_tiers else turns[:1]:
            turn.start, turn.end = start, end
        return turns

    def _time(self, row: TableRow, at: int | None, notes: list[str]) -> int | None:
        if at is None or not (cell := _cell(row, at).strip("[]()")):
            return None
        if is_time(cell):
            return milliseconds(cell)
        warn(f"{cell!r} is not a time, and is kept in a comment", self._table.place(row))
        notes.append(f"{self._columns.titles[at]}: {cell}".lstrip(": "))
        return None


def _settle_times(turns: list[SpeakerTurn], table: SavedTable, columns: TableColumns) -> None:
    starts = (_cell(row, columns.start).strip("[]()") for row in table.rows)
    if columns.start is None or any(":" in start for start in starts if is_time(start)):
        return
    if not (unit := UNIT.search(columns.titles[columns.start])):
        settle_unit(turns)
    elif unit[1].lower() in ("ms", "msec", "milliseconds"):
        divide_times(turns, 1000)


def _read_as_tiers(sample: TypedSample, table: SavedTable, columns: TableColumns) -> None:
    participants = {row.line: _cell(row, columns.participant) for row in table.rows}
    tiers = map_reduce(sample.turns, lambda turn: (turn.speaker, participants[turn.line]))
    sample.replace_turns([])
    add_tiers(sample, [AnnotationTier(name, turns, who) for (name, who), turns in tiers.items()])
