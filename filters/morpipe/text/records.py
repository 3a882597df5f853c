"""What the text stages read from a record."""

from morpipe.stream.records import Record


def text_of(record: Record) -> str:
    return record["text"] if "text" in record else " ".join(record.get("words", ()))
