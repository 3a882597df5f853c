"""An utterance as every report reads it: by the chunks that its tiers have, or would have."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from morpipe.mor.chunks import Chunk, chunks_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, fail, warn
from morpipe.stream.records import Mark, Record, Records, is_settled


class TaggedUtterance(NamedTuple):
    record: Record
    chunks: list[Chunk]  # none unless it is tagged

    @property
    def marks(self) -> dict[int, Mark]:
        return {mark["word"]: mark for mark in self.record.get("marks", ())}

    @property
    def lacks_tags(self) -> bool:
        """Whether it has words that no stage has tried to tag."""
        record = self.record
        return not (self.chunks or is_settled(record)) and record.get("words") != []

    def confidence(self, chunk: Chunk) -> float | None:
        """The lowest `Confidence` that the tagger gave to the chunk's words."""
        found = []
        for source in chunk.sources:
            _, named, rest = self.record["ud"][source - 1].get("misc", "").partition("Confidence=")
            with suppress(ValueError):
                if named and 0 <= (value := float(rest.partition("|")[0])) <= 1:
                    found.append(value)
        return min(found, default=None)


def read_utterances(records: Records) -> Iterator[TaggedUtterance]:
    """Each record with its chunks. One whose `ud` is unsound is failed, and has none."""
    for record in records:
        chunks = []
        if record.get("ud") and record.get("words") != [] and not is_settled(record):
            try:
                chunks = chunks_of(record)
            except MorpipeError as error:
                fail(record, error.reason)
        yield TaggedUtterance(record, chunks)


def warn_of_untagged(count: int) -> None:
    if count:
        remedy = "put a tagger such as fast-tag first, or mor2ud for tiers that a file has"
        warn(f"{counted(count, 'utterance')} without tags; {remedy}")
