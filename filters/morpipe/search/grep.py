"""The records that a query matches, among their neighbours."""

from collections import deque
from collections.abc import Iterable, Iterator

from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.search.choice import Choice
from morpipe.search.query import Query
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records, RecordStream

GrepVerdict = tuple[Record, bool]  # a record, and whether it is selected


def judged(records: Records, query: Query, choice: Choice, invert: bool) -> Iterator[GrepVerdict]:
    """Every record. One that cannot be searched is never selected, even with `invert`."""
    untagged = skipped = 0
    for record in records:
        selected = False
        earlier = record.pop("matches", None)
        record.pop("context", None)
        if choice.includes(record):
            analysis = FinishedAnalysis(record, [], [])
            if query.counts_ud_words:
                analysis = next(analyses_of([record]))
            lacks_words = "words" not in record or (query.needs_tags and record["words"])
            if not analysis.words and lacks_words:
                untagged += analysis.lacks_tags
                skipped += "skip" in record
            elif record["words"] or "error" not in record:
                matches = query.matches(analysis)
                selected = bool(matches) != invert
                if selected and (marked := matches or earlier):
                    record["matches"] = marked
        yield record, selected
    choice.warn_of_absent()
    warn_of_untagged(untagged)
    if skipped:
        warn(f"{counted(skipped, 'utterance')} not searched, which an earlier stage skipped")


def with_context(verdicts: Iterable[GrepVerdict], before: int, after: int) -> RecordStream:
    """The selected records, each with so many of the same transcript on either side."""
    held: deque[Record] = deque(maxlen=before)
    transcript, owed = None, 0
    for record, selected in verdicts:
        if transcript != (transcript := (record.get("file"), record.get("part"))):
            held.clear()
            owed = 0
        if selected:
            yield from map(_as_context, held)
            held.clear()
            yield record
            owed = after
        elif owed:
            yield _as_context(record)
            owed -= 1
        else:
            held.append(record)


def _as_context(record: Record) -> Record:
    record["context"] = True
    return record
