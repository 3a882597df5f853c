"""Read a lexicon of words and their morphs, as a spreadsheet saved it or a person typed it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import fspath
from unicodedata import normalize
from zlib import crc32

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, warn
from morpipe.stream.tables import read_table
from morpipe.subword.learning.inflections import TABLES, table_kind
from morpipe.subword.learning.morphs import LexiconEntry, align

MAX_WORD = 1000
_MAX_BYTES = 256 << 20
_NAMED = 3
_WORD_TITLE = re.compile(r"(word|token|form)s?", re.IGNORECASE)
_MORPHS_TITLE = re.compile(r"segment|morph|split|prefix|suffix", re.IGNORECASE)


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
    for place, cells in _rows(path):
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


def _rows(path: AnyPath) -> Iterator[tuple[str, list[str]]]:
    """Give each row's place, and its cells with the word first."""
    table = read_table(
        path, lambda cells: _columns(_apart(cells)), one_line_rows=True, limit=_MAX_BYTES
    )
    if kind := table_kind(row.text for row in table.rows):
        problem = f"this is {TABLES[kind]}, which has lemmas and no morphs"
        raise MorpipeError(problem, "make a lexicon of it with learn-morphs", place=table.name)
    columns = _columns(_apart(table.header.cells)) if table.header else []
    for row in table.rows:
        cells = [normalize("NFC", cell) for cell in _apart(row.cells)]
        named = [cells[at] if at < len(cells) else "" for at in columns]
        yield table.place(row), named or list(filter(None, cells))


def _apart(cells: list[str]) -> list[str]:
    """A row with no separator is parted at its spaces, but not around a `+`."""
    return cells if cells[1:] else re.sub(r" ?\+ ?", "+", "".join(cells)).split()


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
