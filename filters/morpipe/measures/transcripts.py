"""From a stream of records to a sample for each speaker of each transcript."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple, Protocol, TypeVar

from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.search.speakers import SpeakerChoice
from morpipe.stream.arguments import Strings
from morpipe.stream.languages import record_language
from morpipe.stream.messages import warn
from morpipe.stream.records import Record, Records

_NO_SPEAKER = "These records have no speaker, so all lines are pooled, labels and all"


class Contribution(NamedTuple):
    """An utterance, in its place in the conversation."""

    analysis: FinishedAnalysis
    turn: int  # a new one begins with each change of speaker
    answers: Record | None  # the last utterance of the turn before, if this one opens its turn


class Gatherer(Protocol):
    def add(self, contribution: Contribution) -> None: ...


G = TypeVar("G", bound=Gatherer)


def is_english(record: Record) -> bool:
    """Plain text has no language, and is taken for English."""
    return record_language(record) in ("eng", "")


def gathered(
    records: Records, start: Callable[[Record], G], *, speaker: Strings, by_lang: bool
) -> Iterator[tuple[G, list[str]]]:
    """Each speaker's sample and the notes on its transcript, as soon as that ends.

    `start` makes a sample from the first record that goes into it.
    """
    chosen = SpeakerChoice(speaker)
    untagged, pooled = 0, False
    for transcript in _transcripts(records):
        samples: dict[tuple[str, str], G] = {}
        extent = _Extent()
        for turn, (code, run) in enumerate(groupby(transcript, _speaker_of)):
            answers = extent.latest
            for record in run:
                extent.add(record)
                if chosen.includes(record) and not _is_unread_file(record):
                    key = (code, record_language(record) if by_lang else "")
                    if key not in samples:
                        samples[key] = start(record)
                    analysis = next(analyses_of([record]))
                    samples[key].add(Contribution(analysis, turn, answers))
                    untagged += analysis.lacks_tags and is_english(record)
                answers = None
        for (code, _), sample in samples.items():
            pooled |= not code
            yield sample, [*extent.notes(), *([] if code else [_NO_SPEAKER])]
    chosen.warn_of_absent()
    warn_of_untagged(untagged)
    if pooled:
        remedy = "for lines such as 'C: he goed', start with text2chat, and then chat-extract"
        warn(f"the records have no speaker, so all lines are pooled, labels and all; {remedy}")


def _speaker_of(record: Record) -> str:
    return record.get("speaker", "").casefold()


def _is_unread_file(record: Record) -> bool:
    return "error" in record and not record.keys() & {"speaker", "words"}


def _transcripts(records: Records) -> Iterator[Iterator[Record]]:
    """The runs of records that come from one transcript."""
    restarts = previous = 0

    def transcript_of(record: Record) -> tuple[str, int, int]:
        nonlocal restarts, previous
        if "utt" in record:  # two corpora in one stream may share a file name
            restarts += record["utt"] <= previous
            previous = record["utt"]
        return record.get("file", ""), record.get("part", 1), restarts

    runs: Counter[tuple[str, int]] = Counter()
    for (file, part, _), run in groupby(records, transcript_of):
        runs[file, part] += 1
        if runs[file, part] == 2:
            warn("this file's records come again or out of order, and get further rows", file)
        yield run


class _Extent:
    """How much of a transcript has come: `head` or a search may have cut it."""

    def __init__(self) -> None:
        self.latest: Record | None = None
        self._has_gap = False

    def add(self, record: Record) -> None:
        if "utt" in record:
            if self.latest is not None:
                self._has_gap |= record["utt"] != self.latest.get("utt", 0) + 1
            elif "part" not in record:
                self._has_gap = record["utt"] != 1
        self.latest = record

    def notes(self) -> Iterator[str]:
        latest = self.latest or {}
        if "part" in latest:
            yield f"Of transcript {latest['part']} in this file"
        if self._has_gap:
            yield "The file is not all there: some of its utterances did not come"
        elif "utt" in latest and not latest.get("last"):
            yield f"The file is not all there: its records stop at utterance {latest['utt']:,}"
