"""`ud2freq`: how often each word, or each value of any columns, occurs."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.search.attributes import (
    OF_UTTERANCE,
    SearchedUtterance,
    attribute_problem,
    needs_tags,
    reader_of,
)
from morpipe.search.beside_words import searched
from morpipe.search.choice import Choice, gem_key
from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records
from morpipe.ud.word import is_punctuation

DEFAULT_COLUMNS = "speaker,word"
PHRASE = "match"  # the column of a whole match
CODE = "code"  # and of a code that the transcriber gave to an utterance or a word

FrequencyKey = tuple[str, ...]
FrequencyRow = dict[str, str | int | float | None]

_AGES = ("months", "child_months")
_ONE_SPELLING = {"speaker": str.casefold, "gem": gem_key}
_is_mark = lru_cache(maxsize=1 << 13)(is_punctuation)


def ud2freq(
    records: Records,
    *,
    by: Strings = DEFAULT_COLUMNS,
    matches: bool = False,
    speaker: Strings = (),
    gem: Strings = (),
    by_gem: bool = False,
) -> list[FrequencyRow]:
    """Rows such as `{"speaker": "CHI", "word": "more", "count": 3, "per_thousand": 125.0}`.

    They come commonest first. A rate is of the words that share the row's speaker, file, age or
    other columns of the utterance. With `matches`, only what `ud_grep` matched is counted.
    """
    tally = _Frequencies(columns_of(by, matches, by_gem), matches)
    chosen = Choice(speaker, gem).among(records)
    bare = (FinishedAnalysis(record, [], []) for record in chosen)
    untagged = skipped = marked = others = 0
    for analysis in analyses_of(chosen) if tally.of_ud_words else bare:
        record = analysis.record
        if analysis.words or ("words" in record and not (tally.of_ud_words and record["words"])):
            tally.add(analysis)
        else:
            untagged += analysis.lacks_tags
            skipped += "skip" in record
        marked += "matches" in record
        others += not ("matches" in record or "context" in record)
    warn_of_untagged(untagged)
    if skipped:
        warn(f"{counted(skipped, 'utterance')} not counted, which an earlier stage skipped")
    if matches and others and not marked:
        warn("no record has a match; --matches counts what ud-grep found")
    if is_excerpt := bool(matches and marked and not others):
        warn("no rates, as only the matching utterances came; for rates, use ud-grep --keep-all")
    return list(tally.rows(rates=not is_excerpt))


def columns_of(by: Strings, matches: bool, by_gem: bool = False) -> dict[str, int]:
    """Each column, with the width of its bins if it has any: 6 for `months:6`."""
    names = [*(name_list(by) or name_list(DEFAULT_COLUMNS)), *["gem"] * by_gem]
    columns = dict(map(_column_of, names))
    if PHRASE in columns and not matches:
        raise UsageError(f"the column {PHRASE} is of what ud-grep found", "add --matches")
    if CODE in columns and (other := columns.keys() - {CODE, *OF_UTTERANCE}):
        raise UsageError(f"--by: a {CODE} has no {min(other)}", "for a word's codes, use errors")
    return columns


def _column_of(text: str) -> tuple[str, int]:
    name, colon, width = text.partition(":")
    if name not in (PHRASE, CODE) and (problem := attribute_problem(name)):
        raise UsageError(f"--by: {problem}")
    if colon and not (name in _AGES and width.isdecimal() and len(width) < 5 and int(width)):
        raise UsageError(f"--by: {text} is no age in bins", "write months:6 or child_months:12")
    return name, int(width or 0)


class _Frequencies:
    """Counts words of the transcript, or UD words if a column needs tags, or matches, or codes."""

    def __init__(self, columns: dict[str, int], matched: bool) -> None:
        self.columns = columns
        self.matched = matched
        self.outer = [column for column in columns if column in OF_UTTERANCE]
        self.inner = [column for column in columns if column not in (*self.outer, PHRASE, CODE)]
        self.of_ud_words = any(map(needs_tags, self.inner))
        self.readers = [reader_of(column) for column in self.inner]
        self.counts: Counter[tuple[FrequencyKey, FrequencyKey]] = Counter()
        self.totals: Counter[FrequencyKey] = Counter()
        self.spellings: dict[tuple[str, str], str] = {}  # the first of each speaker and gem

    def add(self, analysis: FinishedAnalysis) -> None:
        utterance = searched(analysis, ["uncounted"] if self.matched else self.inner)
        words = [
            at
            for at in range(len(utterance.words))
            if at in utterance.beside or not _is_mark(utterance.written(at))
        ]
        group = tuple([self._outer_cell(column, utterance) for column in self.outer])
        if total := len(words) - len(utterance.beside):
            self.totals[group] += total
        for cells in self._counted(utterance, words):
            self.counts[group, cells] += 1

    def rows(self, *, rates: bool) -> Iterator[FrequencyRow]:
        if len(self.outer) == len(self.columns):  # that an age has no match is a finding
            self.counts.update({(group, ()): 0 for group in self.totals})
        names = [*self.outer, *self.inner, PHRASE if PHRASE in self.columns else CODE]
        for (group, cells), count in sorted(self.counts.items(), key=lambda row: (-row[1], row[0])):
            named = dict(zip(names, group + cells, strict=False))
            row: FrequencyRow = {column: named[column] for column in self.columns}
            rate = 1000 * count / total if rates and (total := self.totals[group]) else None
            yield row | {"count": count, "per_thousand": rate}

    def _counted(self, utterance: SearchedUtterance, words: list[int]) -> Iterator[FrequencyKey]:
        if CODE in self.columns:
            if not self.matched or "matches" in utterance.record:
                yield from ((code,) for code in _codes(utterance.record))
        elif PHRASE in self.columns:
            for hit in _hits(utterance):
                cells = [" ".join([read(utterance, at) for at in hit]) for read in self.readers]
                yield (*cells, _phrase(utterance, hit))
        else:
            if self.matched:
                words = sorted({at for hit in _hits(utterance) for at in hit}.intersection(words))
            for at in words:
                yield tuple([read(utterance, at) for read in self.readers])

    def _outer_cell(self, column: str, utterance: SearchedUtterance) -> str:
        cell = OF_UTTERANCE[column](utterance, 0)
        if cell and (width := self.columns[column]):
            return str(int(float(cell) // width * width))
        if key_of := _ONE_SPELLING.get(column):
            return self.spellings.setdefault((column, key_of(cell)), cell)
        return cell


def _codes(record: Record) -> Iterator[str]:
    yield from record.get("postcodes", ())
    yield from record.get("comments", ())
    for items in (record.get("marks"), record.get("uncounted"), record.get("omitted")):
        for item in items or ():
            yield from item.get("errors", ())


def _hits(utterance: SearchedUtterance) -> Iterator[list[int]]:
    """The indexes of each match's words."""
    if "matches" not in utterance.record:
        return
    pieces: dict[int | None, list[int]] = {}
    for at, word in enumerate(utterance.words):
        pieces.setdefault(word.get("word"), []).append(at)
    beside = {("kind" in item, index): at for at, (item, index) in utterance.beside.items()}
    for match in utterance.record["matches"]:
        hit = [at for index in match["words"] for at in pieces.get(index, ())]
        if utterance.analysis.words and "gra" in match:
            ids = set(match["gra"])
            hit = [at for at in hit if utterance.words[at]["id"] in ids]
        items = [(True, index) for index in match.get("uncounted", ())]
        items += [(False, index) for index in match.get("omitted", ())]
        if hit := sorted(hit + [beside[item] for item in items if item in beside]):
            yield hit


def _phrase(utterance: SearchedUtterance, hit: list[int]) -> str:
    """The pieces of one word give it once."""
    words = {utterance.words[at].get("word", -1 - at): utterance.written(at) for at in hit}
    return " ".join(words.values())
