"""Options that several commands have, so that one idea has one flag."""

import inspect
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TypeVar

from morpipe.stream.arguments import name_list, parameters_of

T = TypeVar("T")

FORMS = ("text", "jsonl")


def call(function: Callable[..., T], args: Namespace, /, *first: object, **own: object) -> T:
    """Call a function with `first` and `own`, and with each option that it has a keyword for."""
    taken = inspect.signature(function).bind_partial(*first).arguments
    wanted = parameters_of(function).keys() - taken
    options = {name: value for name, value in vars(args).items() if name in wanted}
    return function(*first, **(options | own))


def add_files(parser: ArgumentParser, what: str = "records") -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help=f"{what} to read (default: standard input)"
    )


def add_from(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="from_form",
        choices=FORMS,
        help="the form of the input (default: judged by its first line)",
    )


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        dest="to_form",
        choices=FORMS,
        help="the form of the output (default: that of the input)",
    )


def add_keep_going(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--keep-going", action="store_true", help="exit 0 even if some utterance or file failed"
    )


def names(text: str) -> list[str]:
    """The `type` of an option that takes a list, with commas between its names."""
    return name_list(text)


def positive(text: str) -> int:
    """The `type` of an option that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
