"""From a stream of records to a sample for each speaker of each transcript."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, Protocol, TypeVar

from morpipe.languages.parts.measuring import measured_language, measuring_of
from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.search.choice import Choice, gem_key
from morpipe.stream.languages import record_language
from morpipe.stream.messages import warn
from morpipe.stream.records import Record, Records


class Contribution(NamedTuple):
    """An utterance, in its place in the conversation."""

    analysis: FinishedAnalysis
    turn: int  # a new one begins with each change of speaker
    answers: Record | None  # the last utterance of the turn before, if this one opens its turn


class SpeakerGatherer(Protocol):
    def add(self, contribution: Contribution) -> None: ...


G = TypeVar("G", bound=SpeakerGatherer)


def speaker_cells(opening: Record) -> dict[str, Any]:
    """The columns that say whose sample a row is of."""
    names = ("file", "speaker", "role", "corpus", "sex", "group", "gem")
    return {"months": opening.get("months"), **{name: opening.get(name, "") for name in names}}


def needs_tags(record: Record) -> bool:
    """Words can be counted without tags, so only a language with morphemes needs a model."""
    return measuring_of(measured_language(record)).count_morphemes is not None


def gathered(
    records: Records,
    start: Callable[[Record], G],
    choice: Choice,
    *,
    by_lang: bool = False,
    by_gem: bool = False,
    analysed: bool = True,
) -> Iterator[tuple[G, list[str]]]:
    """Each speaker's sample and the notes on its transcript, as soon as that ends.

    `start` makes a sample from the first record that goes into it. That record has a `gem` only
    if the whole sample is of that gem. Unless `analysed`, tags are neither read nor missed.
    """
    untagged, pooled = 0, False
    for file in _files(records):
        samples: dict[tuple[int, str, str, str], G] = {}
        extent = _FileExtent()
        for record, turn, answers in _in_turns(file, extent):
            if not choice.includes(record) or _is_unread_file(record):
                continue
            label = record.get("gem", "") if by_gem or choice.is_one_gem else ""
            lang = record_language(record) if by_lang else ""
            key = (record.get("part", 1), _speaker_of(record), lang, gem_key(label))
            if key not in samples:
                samples[key] = start(record | {"gem": label})
            analysis = next(analyses_of([record])) if analysed else FinishedAnalysis(record, [], [])
            samples[key].add(Contribution(analysis, turn, answers))
            untagged += analysed and analysis.lacks_tags and needs_tags(record)
        for (part, code, *_), sample in samples.items():
            pooled |= not code
            yield sample, list(_notes(extent, part, code))
    choice.warn_of_absent()
    warn_of_untagged(untagged)
    if pooled:
        remedy = "for lines such as 'C: he goed', start with text2chat, and then chat-extract"
        warn(f"the records have no speaker, so all lines are pooled, labels and all; {remedy}")


def _in_turns(
    file: Iterator[Record], extent: "_FileExtent"
) -> Iterator[tuple[Record, int, Record | None]]:
    for turn, (_, run) in enumerate(groupby(file, _speaker_of)):
        answers: Record | None = extent.latest
        for record in run:
            extent.add(record)
            yield record, turn, answers
            answers = None


def _notes(extent: "_FileExtent", part: int, code: str) -> Iterator[str]:
    if lack := extent.lack():
        yield f"The file is not all there: {lack}"
    if part > 1:
        yield f"Of transcript {part} in this file"
    if not code:
        yield "These records have no speaker, so all lines are pooled, labels and all"


def _speaker_of(record: Record) -> str:
    return record.get("speaker", "").casefold()


def _is_unread_file(record: Record) -> bool:
    return "error" in record and not record.keys() & {"speaker", "words"}


def _files(records: Records) -> Iterator[Iterator[Record]]:
    """The runs of records that come from one file."""
    restarts = previous = 0

    def run_of(record: Record) -> tuple[str, int]:
        nonlocal restarts, previous
        if "utt" in record:  # two corpora in one stream may share a file name
            restarts += record["utt"] <= previous
            previous = record["utt"]
        return record.get("file", ""), restarts

    runs: Counter[str] = Counter()
    for (file, _), run in groupby(records, run_of):
        runs[file] += 1
        if runs[file] == 2:
            warn("this file's records come again or out of order, and get further rows", file)
        yield run


class _FileExtent:
    """How much of a file has come: `head` or a search may have cut it."""

    def __init__(self) -> None:
        self.latest: Record = {}
        self._has_gap = False

    def add(self, record: Record) -> None:
        self._has_gap |= "utt" in record and record["utt"] != self.latest.get("utt", 0) + 1
        self.latest = record

    def lack(self) -> str:
        if self._has_gap:
            return "some of its utterances did not come"
        if "utt" in self.latest and not self.latest.get("last"):
            return f"its records stop at utterance {self.latest['utt']:,}"
        return ""
