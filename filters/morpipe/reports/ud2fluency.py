"""`ud2fluency`: rate, mazes and disfluencies, for each speaker of each file."""

from collections import defaultdict
from collections.abc import Iterator

from morpipe.chat.beside_words import with_beside_words
from morpipe.measures.fluency import FluencyMeasures, FluencySample, SampleClock
from morpipe.measures.speaker_samples import gathered
from morpipe.search.choice import Choice, gem_key
from morpipe.stream.arguments import Strings
from morpipe.stream.records import Records, RecordStream


def ud2fluency(
    records: Records, *, speaker: Strings = (), gem: Strings = (), by_gem: bool = False
) -> Iterator[FluencyMeasures]:
    """The measures of each file's speakers, as soon as the file ends. It needs no tags."""
    clocks = _Clocks(gem, by_gem)
    samples = gathered(
        clocks.watch(map(with_beside_words, records)),
        lambda opening: FluencySample(opening, clocks.running),
        Choice(speaker, gem),
        by_gem=by_gem,
        analysed=False,
    )
    return (sample.measures(notes) for sample, notes in samples)


class _Clocks:
    """One for each transcript, or for each of its gems, which all its speakers share."""

    def __init__(self, gem: Strings, by_gem: bool) -> None:
        self._gems, self._by_gem = Choice(gem=gem), by_gem
        self._is_whole = not (gem or by_gem)
        self.running = SampleClock()  # that of the latest record

    def watch(self, records: Records) -> RecordStream:
        clocks: dict[str | None, SampleClock] = defaultdict(SampleClock)
        transcript, number = None, 0
        for record in records:
            place, utt = (record.get("file"), record.get("part")), record.get("utt", number + 1)
            if place != transcript or utt <= number:
                clocks.clear()
            label = gem_key(record.get("gem", "")) if self._by_gem else ""
            clock = clocks[label if self._gems.includes(record) else None]
            if clock is not self.running:
                self.running.stop()
            transcript, number, self.running = place, utt, clock
            clock.add(record)
            if self._is_whole:
                clock.stated = record.get("duration", 0)
            yield record
