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
from morpipe.search.speaker_choice import by_speakers
from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Records
from morpipe.ud.word import is_punctuation

DEFAULT_COLUMNS = "speaker,word"
PHRASE = "match"  # the column of a whole match

FrequencyKey = tuple[str, ...]
FrequencyRow = dict[str, str | int | float]

_is_mark = lru_cache(maxsize=1 << 13)(is_punctuation)


def ud2freq(
    records: Records, *, by: Strings = DEFAULT_COLUMNS, matches: bool = False, speaker: Strings = ()
) -> list[FrequencyRow]:
    """Rows such as `{"speaker": "CHI", "word": "more", "count": 3, "per_thousand": 125.0}`.

    They come commonest first. A rate is of the words that share the row's speaker, file, age or
    other columns of the utterance. With `matches`, only what `ud_grep` matched is counted.
    """
    tally = _Frequencies(columns_of(by, matches), matches)
    chosen = by_speakers(records, speaker)
    bare = (FinishedAnalysis(record, [], []) for record in chosen)
    untagged = skipped = marked = unmarked = 0
    for analysis in analyses_of(chosen) if tally.of_ud_words else bare:
        record = analysis.record
        if analysis.words or ("words" in record and not tally.of_ud_words):
            tally.add(SearchedUtterance(analysis))
        else:
            untagged += analysis.lacks_tags
            skipped += "skip" in record
        marked += "matches" in record
        unmarked += "matches" not in record
    warn_of_untagged(untagged)
    if skipped:
        warn(f"{counted(skipped, 'utterance')} not counted, which an earlier stage skipped")
    if matches and unmarked and not marked:
        warn("no record has a match; --matches counts what ud-grep found")
    elif matches and marked and not unmarked:
        warn("rates are of the matching utterances only; for all speech, use ud-grep --keep-all")
    return list(tally.rows())


def columns_of(by: Strings, matches: bool) -> list[str]:
    columns = list(dict.fromkeys(name_list(by) or name_list(DEFAULT_COLUMNS)))
    for column in columns:
        if column == PHRASE and not matches:
            raise UsageError(f"the column {PHRASE} is of what ud-grep found", "add --matches")
        if column != PHRASE and (problem := attribute_problem(column)):
            raise UsageError(f"--by: {problem}")
    return columns


class _Frequencies:
    """Counts words of the transcript, or UD words if a column needs tags, or whole matches."""

    def __init__(self, columns: list[str], matched: bool) -> None:
        self.columns = columns
        self.matched = matched
        self.outer = [column for column in columns if column in OF_UTTERANCE]
        self.inner = [column for column in columns if column not in (*self.outer, PHRASE)]
        self.of_ud_words = any(map(needs_tags, self.inner))
        self.readers = [reader_of(column) for column in self.inner]
        self.counts: Counter[tuple[FrequencyKey, FrequencyKey]] = Counter()
        self.totals: Counter[FrequencyKey] = Counter()
        self.speakers: dict[str, str] = {}  # the first spelling of each code

    def add(self, utterance: SearchedUtterance) -> None:
        words = [at for at in range(len(utterance.words)) if not _is_mark(utterance.written(at))]
        if not words:
            return
        group = tuple([self._outer_cell(column, utterance) for column in self.outer])
        self.totals[group] += len(words)
        if PHRASE in self.columns:
            for hit in _hits(utterance):
                cells = [" ".join([read(utterance, at) for at in hit]) for read in self.readers]
                self.counts[group, (*cells, _phrase(utterance, hit))] += 1
            return
        if self.matched:
            words = sorted({at for hit in _hits(utterance) for at in hit}.intersection(words))
        for at in words:
            self.counts[group, tuple([read(utterance, at) for read in self.readers])] += 1

    def rows(self) -> Iterator[FrequencyRow]:
        if len(self.outer) == len(self.columns):  # that an age has no match is a finding
            self.counts.update({(group, ()): 0 for group in self.totals})
        for (group, cells), count in sorted(self.counts.items(), key=lambda row: (-row[1], row[0])):
            named = dict(zip([*self.outer, *self.inner, PHRASE], group + cells, strict=False))
            row: FrequencyRow = {column: named[column] for column in self.columns}
            yield row | {"count": count, "per_thousand": 1000 * count / self.totals[group]}

    def _outer_cell(self, column: str, utterance: SearchedUtterance) -> str:
        cell = OF_UTTERANCE[column](utterance, 0)
        return self.speakers.setdefault(cell.casefold(), cell) if column == "speaker" else cell


def _hits(utterance: SearchedUtterance) -> Iterator[list[int]]:
    """The indexes of each match's words."""
    if "matches" not in utterance.record:
        return
    pieces: dict[int, list[int]] = {}
    for at, word in enumerate(utterance.words):
        pieces.setdefault(word["word"], []).append(at)
    for match in utterance.record["matches"]:
        hit = [at for index in match["words"] for at in pieces.get(index, ())]
        if utterance.analysis.words and "gra" in match:
            ids = set(match["gra"])
            hit = [at for at in hit if at + 1 in ids]
        if hit:
            yield hit


def _phrase(utterance: SearchedUtterance, hit: list[int]) -> str:
    return " ".join({utterance.words[at]["word"]: utterance.written(at) for at in hit}.values())
