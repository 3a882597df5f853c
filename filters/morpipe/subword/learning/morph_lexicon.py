"""Read a lexicon of words and their morphs, as a spreadsheet saved it or a person typed it."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import fspath
from unicodedata import normalize
from zlib import crc32

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, warn
from morpipe.stream.reading import read_lines
from morpipe.subword.learning.inflections import TABLES, table_kind
from morpipe.subword.learning.morphs import LexiconEntry, align

MAX_WORD = 1000
_MAX_ROW = 100_000
_NAMED = 3
_HEADER_WITHIN = 20
_SEPARATORS = "\t,;|"
_WORD_TITLE = re.compile(r"(word|token|form)s?", re.IGNORECASE)
_MORPHS_TITLE = re.compile(r"segment|morph|split|prefix|suffix", re.IGNORECASE)

# The cells of a row, after its `file:line`.
_LexiconRow = tuple[str, list[str]]


@dataclass
class MorphLexicon:
    """Entries by their word in NFC, and the place and fault of each row that was left out."""

    name: str
    entries: dict[str, LexiconEntry] = field(default_factory=dict)
    unusable: list[tuple[str, str]] = field(default_factory=list)

    def report_unusable(self) -> None:
        for place, fault in self.unusable[:_NAMED]:
            warn(fault, place)
        if self.unusable:
            rows = counted(len(self.unusable), "row")
            warn(f"left out {rows} and kept {counted(len(self.entries), 'word')}", self.name)


def tenth_of(word: str) -> int:
    """Put a word in one of ten lasting groups, of which the first is held out for scoring."""
    return crc32(word.encode()) % 10


def read_lexicon(path: AnyPath) -> MorphLexicon:
    """Read rows of `word, morph+morph`, with an optional root, or of `word, morph, morph`.

    Of several rows for one word, the first counts.
    """
    lexicon = MorphLexicon(fspath(path))
    for place, cells in _below_header(_rows(path)):
        entry = _entry(cells)
        if isinstance(entry, str):
            lexicon.unusable.append((place, entry))
        elif lexicon.entries.setdefault(entry.word, entry).cuts != entry.cuts:
            lexicon.unusable.append((place, f"an earlier row cuts {entry.word!r} otherwise"))
    if not lexicon.entries:
        place, fault = lexicon.unusable[0] if lexicon.unusable else (fspath(path), "it is empty")
        remedy = "a row holds a word, a tab or a comma, and morphs such as un+do"
        raise MorpipeError(f"the lexicon has no usable row: {fault}", remedy, place=place)
    return lexicon


def read_entries(paths: Paths) -> list[LexiconEntry]:
    """Read several lexicons, and name what they leave out. Of two, the earlier counts."""
    entries: dict[str, LexiconEntry] = {}
    for path in path_list(paths):
        lexicon = read_lexicon(path)
        lexicon.report_unusable()
        entries |= {word: entry for word, entry in lexicon.entries.items() if word not in entries}
    return list(entries.values())


def _rows(path: AnyPath) -> list[_LexiconRow]:
    lines = [
        (place, normalize("NFC", part))
        for place, line in read_lines([path])
        for part in line.split("\r")
    ]
    if table := table_kind(line for _, line in lines):
        problem = f"this is {TABLES[table]}, which has lemmas and no morphs"
        raise MorpipeError(problem, "make a lexicon of it with learn-morphs", place=fspath(path))
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for _, line in lines))
    rows = []
    for place, line in lines:
        if len(line) > _MAX_ROW:
            raise MorpipeError(f"the row is over {_MAX_ROW:,} characters long", place=place)
        # A line at a time, so that a stray quote spoils one row and not the rest.
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if len(cells) == 1:
            cells = "+".join(part.strip() for part in cells[0].split("+")).split()
        if any(cells := [cell.strip() for cell in cells]):
            rows.append((place, cells))
    return rows


def _below_header(rows: list[_LexiconRow]) -> Iterator[_LexiconRow]:
    """Give the rows with the word first, less the header and any title above it."""
    for number, (_, titles) in enumerate(rows[:_HEADER_WITHIN], 1):
        if columns := _columns(titles):
            for place, cells in rows[number:]:
                if cells != titles:
                    yield place, [cells[at] if at < len(cells) else "" for at in columns]
            return
    for place, cells in rows:
        yield place, [cell for cell in cells if cell]


def _columns(titles: list[str]) -> list[int]:
    """Find the columns of the word, its morphs and its root, if this row is a header."""
    words = [at for at, title in enumerate(titles) if _WORD_TITLE.fullmatch(title)]
    morphs = [at for at, title in enumerate(titles) if _MORPHS_TITLE.match(title)]
    roots = [at for at, title in enumerate(titles) if title.lower() in ("root", "stem")]
    if not words or not morphs or any("+" in title for title in titles):
        return []
    # Beside one column of morphs the root is named again; among several it is one of them.
    return [words[0], *(morphs + roots if len(morphs) == 1 else sorted(morphs + roots))]


def _entry(cells: list[str]) -> LexiconEntry | str:
    """Give a row's entry, or its fault."""
    word, rest = cells[0], [cell for cell in cells[1:] if cell]
    if len(word) > MAX_WORD:
        return f"the word is over {MAX_WORD:,} characters long"
    if len(word.split()) != 1:
        return f"{word!r} is not one word"
    if not rest:
        return f"{word!r} has no morphs"
    morphs, root = rest, ""
    if "+" in rest[0] or rest[0] == word:
        morphs = [morph for part in rest[0].split("+") if (morph := part.strip())]
        root = rest[1] if len(rest) > 1 else ""
    return align(word, morphs, root) or f"{'+'.join(morphs)[:80]!r} does not spell {word!r}"
