"""The tagger and `ud2mor` as one step, which makes the tiers of a repeated utterance once."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import orjson

from morpipe.mor.ud2mor import spell_shut, spell_tiers
from morpipe.stream.garbage_collector import collector_paused
from morpipe.stream.records import Record, Records, RecordStream, is_settled
from morpipe.taggers.tagging import BATCH_WORDS, TaggingStage
from morpipe.taggers.tagging_counts import TaggingCounts

MAX_REMEMBERED = 12_000
LONE_BATCH_WORDS = 16_000  # more words are alike in a large batch, but small ones share out evenly
_LONGEST_REMEMBERED = 7  # words: longer utterances are hardly ever said twice
_MOST_IN_A_BATCH = 6_000  # records, nearly all of which may be repeats

Made = tuple[list[Record], TaggingCounts]
Making = Callable[[Iterable[list[Record]]], Iterator[Made]]


class _Batch(NamedTuple):
    records: list[Record]
    new: list[Record]
    repeats: list[tuple[Record, Record]]  # each with the first of its kind


class TierMaker:
    def __init__(
        self, tagging: TaggingStage, *, preclitics: bool, remembers: bool, keeps_ud: bool
    ) -> None:
        self.tagging = tagging
        self._preclitics, self._keeps_ud = preclitics, keeps_ud
        self._longest = _LONGEST_REMEMBERED if remembers else 0
        self._firsts: dict[Hashable, Record] = {}

    def stream(self, records: Records, making: Making | None = None) -> RecordStream:
        """The same records with their tiers. `making` maps `make` in other processes."""
        waiting = deque[_Batch]()

        def new_records() -> Iterator[list[Record]]:
            for batch in self._batches(records, BATCH_WORDS if making else LONE_BATCH_WORDS):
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
            for part in batch:  # or they would be held beside the next batch
                part.clear()

    def make(self, records: list[Record]) -> Made:
        """Any process can do this, so what the tagger counts is handed back."""
        outer, self.tagging.counts = self.tagging.counts, TaggingCounts()
        with collector_paused():
            needs_words = self._preclitics or self._keeps_ud
            with_ud = self.tagging.tag(records, None if needs_words else spell_shut)
            for record in spell_tiers(with_ud, preclitics=self._preclitics):
                if not self._keeps_ud:
                    del record["ud"]
        own, self.tagging.counts = self.tagging.counts, outer
        return records, own

    def _batches(self, records: Records, words: int) -> Iterator[_Batch]:
        batch, load = _Batch([], [], []), 0
        for record in records:
            batch.records.append(record)
            size, first = len(record.get("words", ())), record
            if 0 < size <= self._longest and not is_settled(record):
                first = self._first_like(record)
            if first is record:
                batch.new.append(record)
                load += size + 1
            else:
                batch.repeats.append((record, first))
            if load >= words or len(batch.records) >= _MOST_IN_A_BATCH:
                yield batch
                batch, load = _Batch([], [], []), 0
        yield batch

    def _first_like(self, record: Record) -> Record:
        """By all that the tagger and `ud2mor` read of a record."""
        if len(self._firsts) >= MAX_REMEMBERED:
            self._firsts.clear()  # what is often said will soon be back
        marks = orjson.dumps(record["marks"]) if "marks" in record else b""
        key = record.get("lang"), record.get("end"), marks, *record["words"]
        return self._firsts.setdefault(key, record)

    def _repeat(self, batch: _Batch) -> None:
        """A repeat of what got no tiers goes to the tagger, to be counted and named in its turn."""
        again = []
        for record, first in batch.repeats:
            if is_settled(first):
                again.append(record)
            else:
                record["mor"], record["gra"] = first["mor"], first["gra"]
                record["model"] = first["model"]
        if again:
            self.tagging.counts.add(self.make(again)[1])
