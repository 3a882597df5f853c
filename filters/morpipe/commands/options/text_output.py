"""How the text commands answer: in the form that they were given, unless `--to` names another."""

from argparse import ArgumentParser
from collections.abc import Callable

from morpipe.commands.options import FORMS, add_keep_going, add_text_input, add_to
from morpipe.stream.errors import ExitStatus, UsageError
from morpipe.stream.records import Record, Records, is_settled, text_of
from morpipe.stream.tally import FailureTally
from morpipe.stream.writing import write_lines, write_records
from morpipe.text.tokenizing.reserved import escape

_NEWLINE = escape("\n")


def add_text_options(parser: ArgumentParser, *, ids: str = "") -> None:
    """`ids` names the option, `--from` or `--to`, that also takes that form."""
    add_text_input(parser)
    add_to(parser, FORMS)
    add_keep_going(parser)
    if ids:
        parser.add_argument(
            "--tokenizer", metavar="FILE", help=f"use this file of learn-vocab; allows {ids} ids"
        )
        parser._option_string_actions[ids].choices = (*FORMS, "ids")


def check_ids(form: str | None, tokenizer: str | None) -> None:
    if form == "ids" and not tokenizer:
        raise UsageError("ids need --tokenizer", "learn-vocab writes its file")


def answer(
    records: Records, form: str, keep_going: bool, line_of: Callable[[Record], str] = text_of
) -> ExitStatus:
    """As text, each record is exactly one line: a skipped or failed one is its `text`.

    As ids it is empty.
    """
    if form == "jsonl":
        write_records(records)
        return ExitStatus.DONE
    tally = FailureTally()
    settled = text_of if form == "text" else lambda _: ""
    lines = (settled(r) if is_settled(r) else line_of(r) for r in tally.watch(records))
    write_lines(line.replace("\n", _NEWLINE) for line in lines)
    return tally.finish(keep_going)
