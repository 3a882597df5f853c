"""Cutting main tiers: one parse shows the mazes, and another, without them, the clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from morpipe.cutting.c_units import asks, unit_openings
from morpipe.cutting.mazes import find_mazes
from morpipe.cutting.parse import Parse
from morpipe.cutting.repeats import is_repetition, repeats
from morpipe.cutting.spoken_tier import SpokenTier
from morpipe.languages.parts.clauses import clauses_of
from morpipe.stream.records import Record
from morpipe.taggers.fast.fast_tag import FastLoader
from morpipe.taggers.tagging import TaggingSettings, TaggingStage

# A recognizer may give minutes of talk as one utterance. It is parsed in overlapping windows,
# each of which is trusted only away from its edges.
_WINDOW, _MARGIN = 80, 20


@dataclass
class Cutting:
    """What is to be done to one main tier. Numbers are indexes into its words."""

    tier: SpokenTier
    lang: str
    may_retrace: bool = True
    mazes: list[range] = field(default_factory=list)
    cuts: dict[int, str] = field(default_factory=dict)  # with the stop of the unit before

    @property
    def fluent(self) -> list[int]:
        lost = {word for maze in self.mazes for word in maze}
        return [word for word in range(len(self.tier.words)) if word not in lost]

    def add_maze(self, maze: range) -> None:
        """One that takes in earlier ones stands for them. One that overlaps them is dropped."""
        others = [it for it in self.mazes if it[0] not in maze or it[-1] not in maze]
        is_clear = all(it.stop <= maze.start or maze.stop <= it.start for it in others)
        if is_clear and self.tier.can_retrace(maze):
            self.mazes = sorted([*others, maze], key=lambda it: it.start)

    def retraces(self) -> dict[range, str]:
        """The code of each maze to mark: `/` for a repetition, `//` for a revision."""
        keys = [word.casefold() for word in self.tier.words]
        codes = {}
        for maze in self.mazes if self.may_retrace else ():
            said, ahead = keys[maze.start : maze.stop], keys[maze.stop : maze.stop + 2 * len(maze)]
            is_same = is_repetition(*([key for key in it if key != ","] for it in (said, ahead)))
            codes[maze] = "/" if is_same else "//"
        return codes

    def units(self) -> list[range]:
        return [range(*bounds) for bounds in pairwise([0, *self.cuts, len(self.tier.words)])]


@dataclass
class _Window:
    cutting: Cutting
    words: list[int]
    trusted: range  # of places in `words`
    parse: Parse


class Cutter:
    def __init__(self) -> None:
        settings = TaggingSettings()
        self._tagging = TaggingStage(FastLoader(settings, []), settings)

    def work_out(self, cuttings: Sequence[Cutting]) -> None:
        """Give each its mazes and cuts."""
        for cutting in cuttings:
            for maze in repeats(cutting.tier.words, cutting.lang):
                cutting.add_maze(maze)
        mended = []
        for cutting, windows in zip(cuttings, self._parsed(cuttings), strict=True):
            before = cutting.mazes
            for window in windows:
                _add_mazes(window)
            if cutting.mazes == before:
                _add_cuts(cutting, windows)
            else:
                mended.append(cutting)
        for cutting, windows in zip(mended, self._parsed(mended), strict=True):
            _add_cuts(cutting, windows)

    def _parsed(self, cuttings: Sequence[Cutting]) -> Iterator[list[_Window]]:
        windows = [list(_windows(cutting.fluent)) for cutting in cuttings]
        records = self._tagging.stream(
            [
                _record(cutting, words)
                for cutting, its_windows in zip(cuttings, windows, strict=True)
                for words, _ in its_windows
            ]
        )
        for cutting, its_windows in zip(cuttings, windows, strict=True):
            yield [
                _Window(cutting, words, trusted, Parse(record["ud"]))
                for (words, trusted), record in zip(its_windows, records, strict=False)
                if "ud" in record
            ]


def _windows(words: list[int]) -> Iterator[tuple[list[int], range]]:
    for start in range(0, max(len(words) - 2 * _MARGIN, 1), _WINDOW - 2 * _MARGIN):
        is_last = start + _WINDOW >= len(words)
        trusted = range(_MARGIN if start else 0, _WINDOW if is_last else _WINDOW - _MARGIN)
        yield words[start : start + _WINDOW], trusted


def _record(cutting: Cutting, words: list[int]) -> Record:
    tier = cutting.tier
    said = [tier.words[word] for word in words]
    return {"main": tier.text, "words": said, "end": tier.end or ".", "lang": cutting.lang}


def _add_mazes(window: _Window) -> None:
    cutting, words = window.cutting, window.words
    for maze in find_mazes(window.parse, cutting.lang):
        if maze.start in window.trusted:
            cutting.add_maze(range(words[maze.start], words[maze[-1]] + 1))


def _add_cuts(cutting: Cutting, windows: list[_Window]) -> None:
    clauses = clauses_of(cutting.lang)
    for window in windows:
        for start, opening in pairwise([0, *unit_openings(window.parse, clauses)]):
            word = window.words[opening - 1] + 1  # a maze goes with the unit that it leads to
            if opening in window.trusted and cutting.tier.can_cut_before(word):
                is_question = cutting.tier.end == "?" and asks(window.parse, start, clauses)
                cutting.cuts[word] = "?" if is_question else "."
