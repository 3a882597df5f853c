"""A speaker's rate, mazes and disfluencies, as FLUCALC and SALT count them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from morpipe.languages.parts.fluency import fluency_of
from morpipe.languages.parts.measuring import measured_language
from morpipe.measures.counting import ratio
from morpipe.measures.disfluencies import count_into
from morpipe.measures.speaker_samples import Contribution, speaker_cells
from morpipe.stream.messages import counted
from morpipe.stream.records import Record
from morpipe.stream.speech import MAZE_KINDS

_STUTTER_LIKE = (
    "prolongations",
    "broken_words",
    "blocks",
    "part_word_repetitions",
    "monosyllable_repetitions",
)
_TYPICAL = ("filled_pauses", "pauses", "fragments", "phrase_repetitions", "revisions")
_WEIGHTS = {"part_word_units": 1, "monosyllable_units": 1, "prolongations": 2, "blocks": 2}
_NEED_SYLLABLES = ("syllables", "monosyllable_repetitions", "monosyllable_units", "stutter_like")


class FluencyMeasures(NamedTuple):
    """One speaker in one file. The fields are the columns of `ud2fluency`."""

    file: str
    speaker: str
    role: str
    corpus: str
    months: float | None
    sex: str
    group: str
    gem: str
    utterances: int
    seconds: float | None
    words: int
    syllables: int | None
    words_per_minute: float | None
    syllables_per_minute: float | None
    sample_seconds: float | None
    sample_words_per_minute: float | None
    filled_pauses: int
    repetitions: int
    revisions: int
    fragments: int
    pauses: int
    reformulations: int
    false_starts: int
    unclear_retracings: int
    nonwords: int
    word_repetitions: int
    word_units: int
    phrase_repetitions: int
    word_revisions: int
    phrase_revisions: int
    prolongations: int
    broken_words: int
    blocks: int
    part_word_repetitions: int
    part_word_units: int
    monosyllable_repetitions: int | None
    monosyllable_units: int | None
    mean_units: float | None
    stutter_like: int | None
    typical: int
    stutter_like_percent: float | None
    typical_percent: float | None
    weighted_stutter_like: float | None
    mazes: int
    maze_words: int
    maze_percent: float | None
    words_per_maze: float | None
    utterances_with_mazes: int
    note: str


class SampleClock:
    """How long a sample lasted, with everyone's turns and the silences between them."""

    def __init__(self) -> None:
        self._span: tuple[int, int] | None = None
        self._earlier = 0
        self._utterances = self._timed = 0
        self.stated = 0  # seconds, by the headers

    def add(self, record: Record) -> None:
        self._utterances += 1
        if time := _time_of(record):
            start, end = self._span or time
            self._span = min(start, time[0]), max(end, time[1])
            self._timed += 1

    def stop(self) -> None:
        """The time until the next utterance is no part of the sample."""
        if self._span:
            self._earlier, self._span = self._earlier + self._span[1] - self._span[0], None

    @property
    def seconds(self) -> float | None:
        """Bullets on a few utterances do not tell where the sample began and ended."""
        start, end = self._span or (0, 0)
        if 2 * self._timed > self._utterances:
            return (self._earlier + end - start) / 1000
        return self.stated or None


class FluencySample:
    """What one speaker has said so far."""

    def __init__(self, opening: Record, clock: SampleClock | None = None) -> None:
        self._opening, self._clock = opening, clock or SampleClock()
        self._timed: Counter[str] = Counter()  # of the utterances that have a time
        self._untimed: Counter[str] = Counter()
        self._languages: set[str] = set()
        self._latest = (0, 0)  # the last bullet
        self._milliseconds = self._unread = 0

    def add(self, contribution: Contribution) -> None:
        self.measure(contribution.analysis.record)

    def measure(self, record: Record) -> None:
        if "words" not in record or ("error" in record and not record["words"]):
            self._unread += 1
        elif _is_speech(record):
            counts = self._timed if (time := _time_of(record)) else self._untimed
            counts["utterances"] += 1
            count_into(counts, record)
            self._languages.add(measured_language(record))
            if time:
                self._add_time(*time)

    def _add_time(self, start: int, end: int) -> None:
        """Time that two bullets in a row share is counted once."""
        earlier_start, earlier_end = self._latest
        shared = max(min(end, earlier_end) - max(start, earlier_start), 0)
        self._milliseconds += end - start - shared
        self._latest = start, end

    def measures(self, notes: Sequence[str] = ()) -> FluencyMeasures:
        counts = self._timed + self._untimed
        counts["stutter_like"] = sum(counts[name] for name in _STUTTER_LIKE)
        counts["typical"] = sum(counts[name] for name in _TYPICAL)
        row: dict[str, Any] = {name: counts[name] for name in FluencyMeasures._fields}
        row |= speaker_cells(self._opening) | self._rates(counts) | self._shares(counts)
        if self._without_syllables():
            row |= dict.fromkeys(_NEED_SYLLABLES)
        row["note"] = "; ".join([*notes, *self._notes()])
        return FluencyMeasures(**row)

    def _rates(self, counts: Counter[str]) -> dict[str, float | None]:
        seconds, whole = self._milliseconds / 1000 or None, self._clock.seconds
        said = counts["words"] + counts["maze_words"] - counts["fragments"]
        of_syllables = None if self._without_syllables() else seconds
        return {
            "seconds": seconds,
            "words_per_minute": ratio(60 * self._timed["words"], seconds),
            "syllables_per_minute": ratio(60 * self._timed["syllables"], of_syllables),
            "sample_seconds": whole,
            "sample_words_per_minute": ratio(60 * said, whole),
        }

    def _shares(self, counts: Counter[str]) -> dict[str, float | None]:
        syllables = None if self._without_syllables() else counts["syllables"]
        weighted = sum(weight * counts[name] for name, weight in _WEIGHTS.items())
        in_mazes = counts["maze_words"]
        return {
            "mean_units": ratio(
                counts["part_word_units"] + counts["word_units"],
                counts["part_word_repetitions"] + counts["word_repetitions"],
            ),
            "stutter_like_percent": ratio(100 * counts["stutter_like"], syllables),
            "typical_percent": ratio(100 * counts["typical"], syllables),
            "weighted_stutter_like": ratio(100 * weighted, syllables),
            "maze_percent": ratio(100 * in_mazes, counts["words"] + in_mazes),
            "words_per_maze": ratio(in_mazes, counts["mazes"]),
        }

    def _without_syllables(self) -> list[str]:
        return sorted(lang for lang in self._languages if not fluency_of(lang).syllables)

    def _notes(self) -> Iterator[str]:
        if self._timed and (untimed := self._untimed["utterances"]):
            yield f"The rates leave out {counted(untimed, 'utterance')} without a time"
        if self._unread:
            yield f"{counted(self._unread, 'utterance')} could not be read"
        if languages := self._without_syllables():
            yield f"Syllables cannot be counted in {', '.join(languages)}"


def measure_fluency(records: Iterable[Record]) -> FluencyMeasures:
    """Of one speaker's records, which say nothing of how long the whole sample lasted."""
    records = list(records)
    sample = FluencySample(records[0] if records else {})
    for record in records:
        sample.measure(record)
    return sample.measures()


def _is_speech(record: Record) -> bool:
    """An action, or `xxx` alone, has no words for its time to be set against."""
    others = (item["kind"] for item in record.get("uncounted", ()))
    return bool(record["words"]) or not MAZE_KINDS.isdisjoint(others)


def _time_of(record: Record) -> tuple[int, int] | None:
    start, end = record.get("time", (0, 0))
    return (start, end) if start < end else None
