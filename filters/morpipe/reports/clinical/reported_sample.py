"""From records to the samples that the page is about: one speaker in one transcript each."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import PureWindowsPath

from more_itertools import split_when

from morpipe.measures.comparison import Comparison, Standing
from morpipe.measures.fluency import measure_fluency
from morpipe.measures.length import UtteranceLength
from morpipe.measures.profile import SpeakerProfile
from morpipe.reports.ud2fluency import ud2fluency
from morpipe.stream.records import Record, Records
from morpipe.stream.speakers import ADULT_MONTHS

ENOUGH_UTTERANCES = 50

# Codes and roles, from the surest sign that a sample is of this speaker to the least sure.
_CHILDREN = ("target_child", "chi", "child")
_ADULTS = ("target_adult", "par", "participant", "subject", "student")
_OTHER_CHILDREN = ("brother", "sister", "sibling", "playmate", "boy", "girl", "teenager")
_LISTENERS = ("investigator", "therapist", "unidentified")


@dataclass
class FileReading:
    """What was decided in making a file's records, which they do not say themselves."""

    speaker: str = ""
    unit: str = "line"  # what a record's `line` counts
    remarks: list[str] = field(default_factory=list)
    cuts: Set[int] = frozenset()  # the `utt` of each that was cut off from the one before
    mazes: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by `utt`
    why_no_age: str = ""  # if the file has an age or dates that settle none
    is_listed: bool = False  # whether the user named the file itself, and it has its own time


@dataclass
class ReportedSample:
    profile: SpeakerProfile
    transcript: list[Record]  # everyone's
    reading: FileReading
    key: str  # which makes the ids of its utterances its own

    @cached_property
    def own(self) -> list[Record]:
        return [record for record in self.transcript if self.is_own(record)]

    @cached_property
    def _lengths(self) -> dict[str, UtteranceLength]:
        return {self.anchor(record): length for length, record in self.profile.utterances}

    @property
    def opening(self) -> Record:
        return self.profile.opening

    @property
    def comparison(self) -> Comparison:
        assert self.profile.comparison, "the page always has norms"
        return self.profile.comparison

    @property
    def standings(self) -> Mapping[str, Standing]:
        """None for a sample that is too short for a finding, since they would be read as one."""
        return {} if self.comparison.obstacle == "too_short" else self.comparison.standings

    @property
    def months(self) -> float | None:
        return self.opening.get("months")

    @property
    def is_child(self) -> bool:
        if self.months is not None:
            return self.months < ADULT_MONTHS
        return not _labels(self.opening).isdisjoint(_CHILDREN + _OTHER_CHILDREN)

    @property
    def unread(self) -> int:
        """How many of the speaker's utterances lie outside the part that was asked for."""
        return len(self.own) - len(self.profile.utterances)

    @property
    def is_dialogue(self) -> bool:
        return self.profile.task != "narrative" and len(self.own) < len(self.transcript)

    @cached_property
    def values(self) -> dict[str, float]:
        """By column, the measures that the sample gives."""
        return {**self._fluency(), **self.profile.facts().values}

    @property
    def cuts(self) -> list[tuple[Record, Record]]:
        """The utterances on either side of each cut that the program made."""
        pairs = pairwise(self.own)
        return [(before, after) for before, after in pairs if after.get("utt") in self.reading.cuts]

    @property
    def mazes(self) -> list[tuple[Record, Sequence[str]]]:
        marked = self.reading.mazes
        return [(it, marked[it["utt"]]) for it in self.own if it.get("utt") in marked]

    def is_own(self, record: Record) -> bool:
        return record.get("speaker", "") == self.profile.length.speaker

    def length_of(self, record: Record) -> UtteranceLength | None:
        return self._lengths.get(self.anchor(record))

    def anchor(self, record: Record) -> str:
        return f"{self.key}u{record.get('utt') or record.get('line', 0)}"

    def place(self, record: Record) -> str:
        return f"{self.reading.unit} {record['line']}" if "line" in record else ""

    def _fluency(self) -> dict[str, float]:
        """Only what there is, since a transcriber who marked no pause may not have listened."""
        read = (record for size, record in self.profile.utterances if size.left_out != "excluded")
        found = measure_fluency(read)
        # Anyone repeats, draws out or breaks a word. Only these show that stuttering was coded.
        if not (found.part_word_repetitions or found.blocks):
            found = found._replace(stutter_like=None)
        if not found.words_per_minute and "duration" in self.opening:  # as SALT files state it
            [whole] = ud2fluency(self.transcript, speaker=[self.profile.length.speaker])
            found = found._replace(sample_words_per_minute=whole.sample_words_per_minute)
        cells = found._asdict().items()
        return {name: value for name, value in cells if value and not isinstance(value, str)}


def transcripts_of(records: Records) -> Iterable[list[Record]]:
    return split_when(records, _opens_another)


def main_speakers(transcript: Iterable[Record]) -> list[str]:
    """The codes of those whom a sample was taken of: the child, or else an adult."""
    labels = {record.get("speaker", ""): _labels(record) for record in transcript}
    for label in (*_CHILDREN, *_ADULTS):
        if codes := [code for code, its in labels.items() if label in its]:
            return codes
    return [code for code, its in labels.items() if its.isdisjoint(_LISTENERS)] or list(labels)


def file_name(path: str) -> str:
    """Without its folders, which are often named for the family. Either slash parts them."""
    return PureWindowsPath(path).name


def _labels(record: Record) -> set[str]:
    return {record.get("speaker", "").casefold(), record.get("role", "").casefold()}


def _opens_another(before: Record, record: Record) -> bool:
    """Two corpora in one stream may share a file's name, but then `utt` starts again."""
    is_moved = (before.get("file"), before.get("part")) != (record.get("file"), record.get("part"))
    return is_moved or record.get("utt", 1) <= before.get("utt", 0)
