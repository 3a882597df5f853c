"""The loop that the stages on UD share."""

from collections.abc import Callable

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import fail
from morpipe.stream.records import Record, Records, RecordStream, is_settled


def each_record(records: Records, work: Callable[[Record], None]) -> RecordStream:
    """Work on every record that is not skipped or failed. An error fails only its record."""
    for record in records:
        if not is_settled(record):
            try:
                work(record)
            except MorpipeError as error:
                fail(record, error.reason)
        yield record
