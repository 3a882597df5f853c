"""The tagger and `ud2mor` as one step, which makes the tiers of a repeated utterance once."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from morpipe.mor.ud2mor import spell_tiers
from morpipe.stream.garbage_collector import collector_paused
from morpipe.stream.records import Record, Records, RecordStream, is_settled
from morpipe.taggers.tagging import BATCH_WORDS, TaggingStage
from morpipe.taggers.tagging_counts import TaggingCounts

MAX_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 7  # words: longer utterances are hardly ever said twice
_MOST_IN_A_BATCH = 5_000  # records, nearly all of which may be repeats

Made = tuple[list[Record], TaggingCounts]
Making = Callable[[Iterable[list[Record]]], Iterator[Made]]


class _Tiers:
    """What an utterance got, for its repeats. They are empty if it failed or was skipped."""

    __slots__ = ("gra", "is_claimed", "model", "mor")

    def __init__(self, *_: Hashable) -> None:
        self.is_claimed, self.mor, self.gra, self.model = False, "", "", ""


class _Batch(NamedTuple):
    records: list[Record]
    new: list[Record]
    firsts: list[tuple[Record, _Tiers]]
    repeats: list[tuple[Record, _Tiers]]


class TierMaker:
    def __init__(
        self, tagging: TaggingStage, *, preclitics: bool, remembers: bool, keeps_ud: bool
    ) -> None:
        self.tagging = tagging
        self._preclitics, self._keeps_ud = preclitics, keeps_ud
        self._longest = _LONGEST_REMEMBERED if remembers else 0

    def stream(self, records: Records, making: Making | None = None) -> RecordStream:
        """The same records with their tiers. `making` maps `make` in other processes."""
        waiting = deque[_Batch]()

        def new_records() -> Iterator[list[Record]]:
            for batch in self._batches(records):
                waiting.append(batch)
                yield batch.new

        for made, counts in (making or partial(map, self.make))(new_records()):
            batch = waiting.popleft()
            if made is not batch.new:
                for record, copy in zip(batch.new, made, strict=True):
                    record.update(copy)
            self.tagging.counts.add(counts)
            self._repeat(batch)
            yield from batch.records

    def make(self, records: list[Record]) -> Made:
        """Any process can do this, so what the tagger counts is handed back."""
        outer, self.tagging.counts = self.tagging.counts, TaggingCounts()
        with collector_paused():
            self.tagging.tag(records)
            for record in spell_tiers(records, preclitics=self._preclitics):
                if not self._keeps_ud:
                    record.pop("ud", None)
        own, self.tagging.counts = self.tagging.counts, outer
        return records, own

    def _batches(self, records: Records) -> Iterator[_Batch]:
        batch, load = _Batch([], [], [], []), 0
        for record in records:
            batch.records.append(record)
            size, tiers = len(record.get("words", ())), None
            if 0 < size <= self._longest and not is_settled(record):
                tiers = self._tiers_of(record)
            if tiers and tiers.is_claimed:
                batch.repeats.append((record, tiers))
            else:
                batch.new.append(record)
                load += size + 1
                if tiers:
                    tiers.is_claimed = True
                    batch.firsts.append((record, tiers))
            if load >= BATCH_WORDS or len(batch.records) >= _MOST_IN_A_BATCH:
                yield batch
                batch, load = _Batch([], [], [], []), 0
        yield batch

    def _tiers_of(self, record: Record) -> _Tiers:
        """By all that the tagger and `ud2mor` read of a record."""
        marks = repr(record["marks"]) if "marks" in record else ""
        return self._memory(record.get("lang"), record.get("end"), marks, *record["words"])

    @cached_property
    def _memory(self) -> Callable[..., _Tiers]:
        """Made late, since it cannot be sent to another process."""
        return lru_cache(MAX_REMEMBERED)(_Tiers)

    def _repeat(self, batch: _Batch) -> None:
        """A repeat of what got no tiers goes to the tagger, to be counted and named in its turn."""
        for record, tiers in batch.firsts:
            if not is_settled(record):
                tiers.mor, tiers.gra, tiers.model = record["mor"], record["gra"], record["model"]
        for record, tiers in batch.repeats:
            if tiers.mor:
                record["mor"], record["gra"], record["model"] = tiers.mor, tiers.gra, tiers.model
        if again := [record for record, tiers in batch.repeats if not tiers.mor]:
            self.tagging.counts.add(self.make(again)[1])
