"""How the text commands answer: in the form that they were given, unless `--to` names another."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from morpipe.commands.options import add_files, add_from, add_keep_going, add_to
from morpipe.stream.errors import Status
from morpipe.stream.records import Record, Records, is_settled
from morpipe.stream.tally import Tally
from morpipe.stream.writing import write_lines, write_records
from morpipe.text.records import text_of
from morpipe.text.reserved import escape

_NEWLINE = escape("\n")


def add_text_options(parser: ArgumentParser) -> None:
    add_files(parser, "text or records")
    add_from(parser)
    add_to(parser)
    add_keep_going(parser)


def answer(
    records: Records, form: str, args: Namespace, line_of: Callable[[Record], str] = text_of
) -> Status:
    """As text, each record is exactly one line: a skipped or failed one is its `text`."""
    if (args.to_form or form) == "jsonl":
        write_records(records)
        return Status.DONE
    tally = Tally()
    lines = (text_of(r) if is_settled(r) else line_of(r) for r in tally.watch(records))
    write_lines(line.replace("\n", _NEWLINE) for line in lines)
    return tally.finish(args.keep_going)
