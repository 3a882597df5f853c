"""Which column of a table holds what, by its title or else by its cells."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from statistics import mode

from morpipe.samples.clock import is_time, milliseconds
from morpipe.samples.glossary import fits, meaning, meanings, words_in
from morpipe.samples.labels import is_field, is_like_a_name, is_never_speech, is_speakers, role_of
from morpipe.samples.readers.tiers import is_dependent
from morpipe.samples.sample import is_finished, most, squeezed
from morpipe.stream.tables import SavedTable

UNIT = re.compile(
    r"[\s_(\[-]+(ms|msec|milliseconds|s|secs?|seconds|[hms]+[:.][hmsec:.]+)[)\]]?$", re.IGNORECASE
)
_LABEL = re.compile(r"[*\[(<]{0,2}([^\W_][\w.,'’#&/@() -]{0,60}?|%\w+|\?+)[*\]>]{0,2} ?:?")
_TIMES = ("start", "end", "duration")
_MOST_COLUMNS = 100
_MOST_TITLE_WORDS = 4

_Cells = list[str]  # those of a column that are filled


@dataclass
class TableColumns:
    """Each by its index. Those that are not named here are notes."""

    titles: list[str]
    text: int | None = None
    speaker: int | None = None
    participant: int | None = None  # beside a column of tiers
    start: int | None = None
    end: int | None = None
    duration: int | None = None
    own: list[int] = field(default_factory=list)  # each holds one speaker's words
    numbers: set[int] = field(default_factory=set)  # times and counters

    @property
    def have_speech(self) -> bool:
        return self.text is not None or bool(self.own)

    @property
    def have_spans(self) -> bool:
        return self.start is not None and self.end is not None

    @property
    def are_tiers(self) -> bool:
        """Whether ELAN or Praat may have written them, so that a label is a tier's name."""
        if self.speaker is None:
            return self.have_spans and bool(self.own)
        return self.have_spans and meaning("columns", self.titles[self.speaker]) != "speaker"


def label_in(cell: str) -> str:
    """Empty if the cell is too long or too odd for one."""
    found = _LABEL.fullmatch(cell)
    return found[1] if found else ""


def is_header(cells: Sequence[str]) -> bool:
    """A row of speech may have titles' words too: `Child`, `No.`"""
    titles = [cell for cell in cells[:_MOST_COLUMNS] if cell]
    if len(titles) == 1:
        return squeezed(titles[0]) in ("text", "utterance")
    kinds = [_kind(title) for title in titles]
    if any(map(is_time, titles)):
        return False
    if {"start", "end"} <= {*kinds} or ("text" in kinds and {*kinds} - {"", "text", "own"}):
        return True
    if "speaker" in kinds and any(
        "text" in meanings("columns", it) for it in titles if role_in_title(it)
    ):
        return True  # `What the child said`
    if any(is_finished(title) or fits("replies", title) for title in titles):
        return False
    is_naming = (meaning("columns", it) == "speaker" and not meaning("fields", it) for it in titles)
    if any(is_naming) and {"number", "start"} & {*kinds}:
        return True
    if "text" in kinds:
        is_plain = any(meaning("columns", title) == "text" for title in titles)
        return is_plain and all(_kind(title) or is_field(title) for title in titles)
    own = [squeezed(title) for title in titles if _kind(title) == "own"]
    are_titles = all(_kind(title) or is_field(title) for title in titles)
    return 0 < len(own) == len({*own}) and are_titles and "speaker" not in kinds


def _kind(title: str) -> str:
    """A meaning among the columns, or `own` for a speaker's own."""
    bare = UNIT.sub("", title[:80])
    if kind := "number" if "#" in title else meaning("columns", bare):
        return kind
    if len(words_in(bare)) > _MOST_TITLE_WORDS or is_finished(bare) or ":" in bare.rstrip(":"):
        return ""
    kinds = meanings("columns", bare)
    has_text = "text" in kinds and "number" not in kinds and not is_dependent(bare)
    role = role_in_title(bare)
    is_other = is_field(bare) or is_dependent(bare)  # `Child ID`, `Examiner's notes`
    is_named = role and bare.startswith(role) and is_never_speech(role) and not is_other
    if meaning("roles", bare) or (role and has_text) or is_named:
        return "own"
    return "text" if has_text and not is_field(bare) else ""


def role_in_title(title: str) -> str:
    """`Child` of `Child's response`."""
    words = words_in(re.sub("['’]s", "", title))
    return next((word for word in words if meaning("roles", word)), "")


def columns_of(table: SavedTable) -> TableColumns:
    rows = [row.cells[:_MOST_COLUMNS] for row in table.rows]
    titles = table.header.cells[:_MOST_COLUMNS] if table.header else []
    columns = zip_longest(*(rows if titles else _full_rows(rows)), fillvalue="")
    filled = [[cell for cell in column if cell] for column in columns]
    filled += [[]] * (len(titles) - len(filled))
    return _by_titles(titles, filled) if titles else _by_cells(filled)


def _full_rows(rows: list[list[str]]) -> list[list[str]]:
    """Without the titles and notes, which would blur the columns."""
    filled = [(row, [*filter(None, row)]) for row in rows]
    filled = [(row, cells) for row, cells in filled if cells[1:] and not is_field(cells[0])]
    least = min(mode([len(cells) for _, cells in filled] or [0]), 3)
    return [row for row, cells in filled if len(cells) >= least]


def _by_titles(titles: list[str], filled: list[_Cells]) -> TableColumns:
    found: dict[str, list[int]] = defaultdict(list)
    for at, title in enumerate(titles):
        found[_kind_with_cells(title, filled[at])].append(at)
    columns = TableColumns(titles)
    columns.start, columns.end, columns.duration = (min(found[it], default=None) for it in _TIMES)
    columns.numbers = {at for kind in ("number", *_TIMES) for at in found[kind]}
    naming = found["tier"] + sorted(found["speaker"], key=lambda at: _doubt(filled[at]))
    texts = sorted(found["text"], key=lambda at: not meaning("columns", titles[at]))
    if texts and not naming:
        naming = [at for at in found[""] if _are_labels(filled[at]) and _differ(filled[at])]
        naming += (at for at in found["number"] if _are_speakers(filled[at]))
    elif naming and not texts:
        others = found["own"] + sorted(found[""], key=lambda at: -len({*filled[at]}))
        texts = [at for at in others if not _are_labels(filled[at])] + found["gloss"] + others
    if texts:
        columns.text, columns.speaker = texts[0], next(iter(naming), None)
        columns.participant = naming[1] if found["tier"] and naming[1:] else None
    else:
        columns.own = found["own"] + (found[""] if columns.have_spans else [])
    return columns


def _kind_with_cells(title: str, cells: _Cells) -> str:
    """`Words` may be their count, and `Line` may be what was said."""
    kind = _kind(title) or ("note" if is_field(title) or is_dependent(title) else "")
    if _are_times(cells):
        return "number" if kind in ("text", "own") else kind
    return "" if kind == "number" and most(" " in cell for cell in cells) else kind


def _by_cells(filled: list[_Cells]) -> TableColumns:
    columns = TableColumns([""] * len(filled))
    columns.numbers = {at for at, cells in enumerate(filled) if _are_times(cells)}
    times = [at for at in sorted(columns.numbers) if not _count_up(filled[at])]
    # A number that only names a channel has few values.
    columns.start = next((at for at in times if 3 * len({*filled[at]}) > len(filled[at])), None)
    if columns.start is not None:
        starts = filled[columns.start]
        columns.end = next((at for at in times if _are_ends(starts, filled[at])), None)

    words = [at for at, cells in enumerate(filled) if cells and at not in columns.numbers]
    naming = [at for at in words if _are_labels(filled[at])]
    if naming == words and words[1:]:  # the utterances are as short as labels
        naming.remove(max(reversed(naming), key=lambda at: len({*filled[at]})))
    naming.sort(key=lambda at: not _differ(filled[at]))
    spoken = [at for at in words if at not in naming]
    if naming and spoken:
        columns.speaker = naming[0]
        half = len(filled[naming[0]]) // 2
        columns.text = max(
            spoken, key=lambda at: (len(filled[at]) > half, _differ(filled[at]), at > naming[0])
        )
        if columns.have_spans and columns.speaker + 1 in naming:
            columns.participant = columns.speaker + 1
    elif times and len(spoken) == 1:
        columns.text = spoken[0]
    return columns


def _differ(cells: _Cells) -> bool:
    return len({*cells}) > 1


def _are_times(cells: _Cells) -> bool:
    return most(is_time(cell.strip("[]()")) for cell in cells)


def _count_up(cells: _Cells) -> bool:
    numbers = [0, *(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9)]
    return 2 * sum(later == earlier + 1 for earlier, later in pairwise(numbers)) > len(cells)


def _are_ends(starts: _Cells, cells: _Cells) -> bool:
    """Whether these are later than the starts, and written in the same way."""
    pairs = [pair for pair in zip(starts, cells, strict=False) if all(map(is_time, pair))]
    later = sum(
        (":" in start) == (":" in end) and milliseconds(start) < milliseconds(end)
        for start, end in pairs
    )
    return 5 * later > 4 * len(pairs)


def _are_labels(cells: _Cells) -> bool:
    """Labels are short, and are known for labels or come again."""
    labels = [label for cell in cells if (label := label_in(cell)) and not is_finished(label)]
    if not labels or 5 * len(labels) < 4 * len(cells):
        return False
    names = sum(is_like_a_name(label.title()) or " " not in label for label in labels)
    come_again = 2 * len({*map(squeezed, labels)}) <= len(labels) + 1
    return _are_speakers(cells) or (come_again and 2 * names >= len(labels))


def _are_speakers(cells: _Cells) -> bool:
    return 4 * sum(is_speakers(label_in(cell)) for cell in cells) >= len(cells) > 0


def _doubt(cells: _Cells) -> tuple[bool, bool]:
    """Of `Participant` and `Speaker`, one may be the child's number on every row."""
    return not _differ(cells), not any(map(role_of, {*cells}))
