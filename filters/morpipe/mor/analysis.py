"""A record's finished analysis: the words that every writer, search and measure goes by."""

from collections.abc import Iterator
from typing import NamedTuple

from morpipe.finishing.finish import finish
from morpipe.mor.chunk_spelling import chunks_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, fail, warn
from morpipe.stream.records import Mark, Record, Records, UdWord, is_settled
from morpipe.ud.alignment import by_word, check_aligned
from morpipe.ud.tree import repaired_tree


class FinishedAnalysis(NamedTuple):
    """A sound tree whose ids, heads and relations are those of %gra, and its %mor.

    The words may be the record's own dicts, so copy one before changing it.
    """

    record: Record
    words: list[UdWord]  # without the terminator; none unless the record is tagged
    chunks: list[str]  # of %mor, one for each word

    @property
    def marks(self) -> dict[int, Mark]:
        """By the index into the record's `words`."""
        return {mark["word"]: mark for mark in self.record.get("marks", ())}

    @property
    def lacks_tags(self) -> bool:
        """Whether it has words that no stage has tried to tag."""
        record = self.record
        return not (self.words or is_settled(record)) and record.get("words") != []

    def groups(self) -> list[list[UdWord]]:
        """The UD words of each of the record's `words`: *do* and *n't* of *don't*."""
        return by_word(self.words)

    def with_terminator(self) -> list[UdWord]:
        """The words, and then any terminator, which hangs from the root."""
        if not self.words or not (end := self.record["ud"][-1]).get("end"):
            return self.words
        root = next(word["id"] for word in self.words if not word["head"])
        place: UdWord = {"id": len(self.words) + 1, "form": end["form"], "head": root}
        return [*self.words, end | place | {"upos": "PUNCT", "deprel": "punct"}]


def analysis_of(record: Record) -> FinishedAnalysis:
    """Raises if the record has words, but no aligned `ud` that can be made a tree."""
    words = final_words(record)
    return FinishedAnalysis(record, words, chunks_of(words, record.get("lang", "")))


def final_words(record: Record) -> list[UdWord]:
    """The words of `analysis_of`. Even a final `ud` is checked, since it may have been edited."""
    if record.get("words") == []:
        return []
    check_aligned(record)
    if not record.get("final"):  # as from an earlier release, or a stage of the user's own
        finish(record := record.copy())
    words = repaired_tree(record["ud"])
    if words[-1].get("end"):
        words.pop()
    return words


def analyses_of(records: Records) -> Iterator[FinishedAnalysis]:
    """One for every record. It has no words if the record is untagged, skipped or failed.

    A record whose `ud` is unsound is failed here, and named.
    """
    for record in records:
        analysis = None
        if record.get("ud") and not is_settled(record):
            try:
                analysis = analysis_of(record)
            except MorpipeError as error:
                fail(record, error.reason)
        yield analysis or FinishedAnalysis(record, [], [])


def warn_of_untagged(count: int) -> None:
    if count:
        remedy = "put a tagger such as fast-tag first, or mor2ud for tiers that a file has"
        warn(f"{counted(count, 'utterance')} without tags; {remedy}")
