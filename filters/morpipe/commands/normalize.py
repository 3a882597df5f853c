"""Unify the spelling of characters, quotes, dashes, spaces and dates, and protect URLs and more.

Example:
    echo '“See  https://example.org”' | normalize --protect url | tokenize --joiner-annotate
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_names, add_repeated, add_switch, call
from morpipe.commands.options.text_output import add_text_options, answer
from morpipe.stream.errors import ExitStatus
from morpipe.stream.reading import as_records, read_input
from morpipe.text.normalizing.dates import ORDERS
from morpipe.text.normalizing.normalize import FORMS, KEEPABLE, normalize
from morpipe.text.normalizing.protecting import KINDS


def add_options(parser: ArgumentParser) -> None:
    add_text_options(parser)
    parser.add_argument(
        "--form",
        type=lambda form: "none" if form.lower() == "none" else form.upper(),
        choices=FORMS,
        default="NFC",
        help="the Unicode normal form (default: NFC)",
    )
    add_names(parser, "--keep", "KINDS", f"leave these as they are: any of {','.join(KEEPABLE)}")
    add_switch(parser, "--indic", "unify Indic spellings that look alike, such as the two of ൻ")
    add_switch(parser, "--dates", "write dates as 2024-03-05")
    parser.add_argument(
        "--date-order",
        type=str.lower,
        choices=ORDERS,
        help="how to read a date such as 05/03/2024; implies --dates",
    )
    add_names(
        parser,
        "--protect",
        "KINDS",
        f"write these as ｟key＃n：value｠: all, or any of {','.join(KINDS)}",
    )
    add_repeated(
        parser,
        "--protect-pattern",
        "KEY=REGEX",
        "protect what a regular expression matches; may be repeated",
    )


def run(args: Namespace) -> ExitStatus:
    form, blocks = read_input(args.files, args.from_form)
    records = call(normalize, args, as_records(form, blocks))
    return answer(records, args.to_form or form, args.keep_going)
