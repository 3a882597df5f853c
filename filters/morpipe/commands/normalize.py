"""Unify the spelling of characters, quotes, dashes, spaces and dates, and protect URLs and more.

Example:
    echo '“See  https://example.org”' | normalize --protect url | tokenize --joiner-annotate
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call, names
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
    parser.add_argument(
        "--keep",
        action="extend",
        type=names,
        default=[],
        metavar="KINDS",
        help=f"leave these as they are: any of {','.join(KEEPABLE)}",
    )
    parser.add_argument(
        "--indic",
        action="store_true",
        help="unify Indic spellings that look alike, such as the two of ൻ",
    )
    parser.add_argument("--dates", action="store_true", help="write dates as 2024-03-05")
    parser.add_argument(
        "--date-order",
        type=str.lower,
        choices=ORDERS,
        help="how to read a date such as 05/03/2024; implies --dates",
    )
    parser.add_argument(
        "--protect",
        action="extend",
        type=names,
        default=[],
        metavar="KINDS",
        help=f"write these as ｟key＃n：value｠: all, or any of {','.join(KINDS)}",
    )
    parser.add_argument(
        "--protect-pattern",
        action="append",
        default=[],
        metavar="KEY=REGEX",
        help="protect what a regular expression matches; may be repeated",
    )


def run(args: Namespace) -> ExitStatus:
    form, blocks = read_input(args.files, args.from_form)
    records = call(normalize, args, as_records(form, blocks))
    return answer(records, args.to_form or form, args.keep_going)
