"""Options that several commands have, so that one idea has one flag."""

import inspect
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup
from collections.abc import Callable, Sequence
from typing import TypeVar

from morpipe.stream.arguments import name_list, parameters_of
from morpipe.stream.writing import write

T = TypeVar("T")
OptionGroup = ArgumentParser | _ArgumentGroup

FORMS = ("text", "jsonl")


def call(function: Callable[..., T], args: Namespace, /, *first: object, **own: object) -> T:
    """Call a function with `first` and `own`, and with each option that it has a keyword for."""
    taken = inspect.signature(function).bind_partial(*first).arguments
    wanted = parameters_of(function).keys() - taken
    options = {name: value for name, value in vars(args).items() if name in wanted}
    return function(*first, **(options | own))


def add_switch(options: OptionGroup, flag: str, purpose: str) -> None:
    options.add_argument(flag, action="store_true", help=purpose)


def add_count(options: OptionGroup, flag: str, purpose: str, default: int | None = None) -> None:
    purpose += f" (default: {default})" if default else ""
    options.add_argument(flag, type=positive, default=default, metavar="N", help=purpose)


def add_names(options: OptionGroup, flag: str, metavar: str, purpose: str) -> None:
    """An option that takes a list, with commas between its names."""
    add = options.add_argument
    add(flag, type=name_list, action="extend", default=[], metavar=metavar, help=purpose)


def add_repeated(options: OptionGroup, flag: str, metavar: str, purpose: str) -> None:
    options.add_argument(flag, action="append", default=[], metavar=metavar, help=purpose)


def add_file(parser: ArgumentParser, what: str, name: str = "file") -> None:
    purpose = f"{what} (default: standard input)"
    parser.add_argument(name, nargs="?", default="-", metavar="FILE", help=purpose)


def add_files(parser: ArgumentParser, what: str = "records") -> None:
    purpose = f"{what} to read (default: standard input)"
    parser.add_argument("files", nargs="*", metavar="FILE", help=purpose)


def add_from(parser: ArgumentParser, forms: Sequence[str] = FORMS) -> None:
    purpose = "the form of the input (default: judged by how it starts)"
    parser.add_argument("--from", dest="from_form", choices=forms, help=purpose)


def add_text_input(parser: ArgumentParser) -> None:
    add_files(parser, "text or records")
    add_from(parser)


def add_to(parser: ArgumentParser, forms: Sequence[str], default: str | None = None) -> None:
    purpose = f"the form of the output (default: {default or 'that of the input'})"
    parser.add_argument("--to", dest="to_form", choices=forms, default=default, help=purpose)


def add_output(parser: ArgumentParser, result: str) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=lambda path: "" if path == "-" else path,
        metavar="FILE",
        help=f"write {result} here (default: standard output)",
    )


def show_unless_saved(result: str, output: str | None) -> None:
    if not output:
        write(result)


def add_keep_going(parser: ArgumentParser) -> None:
    add_switch(parser, "--keep-going", "exit 0 even if some utterance or file failed")


def positive(text: str) -> int:
    """The `type` of an option that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
