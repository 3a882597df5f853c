"""List morpipe's commands, or run one of them as `morpipe NAME`.

Example:
    morpipe chat-extract f.cha | morpipe fast-tag | morpipe ud2mor | morpipe chat-inject f.cha
"""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import msgspec

from morpipe.commands import COMMANDS, function_of, module_of
from morpipe.commands.options import add_switch
from morpipe.commands.options.parser import parser_of
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Record
from morpipe.stream.writing import write_lines

# A command is listed by the folder of its function.
_HEADINGS = {
    "The usual chains, in one process": {"chains"},
    "CHAT in and out": {"chat", "samples", "cutting"},
    "Words to Universal Dependencies": {"taggers"},
    "UD corrected, to other forms and back": {"ud", "mor"},
    "Searching, counting and reports": {"search", "measures", "reports"},
    "Text and subwords": {"text", "subword"},
}


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME", help="a command, and its arguments")
    parser.add_argument(
        "--completion",
        choices=("bash", "zsh"),
        help='print shell completion, for eval "$(morpipe --completion bash)"',
    )
    add_switch(parser, "--schema", "print the record's JSON Schema")


def prepare(argv: list[str]) -> list[str]:
    if argv and not argv[0].startswith("-"):
        raise UsageError(f"there is no command {argv[0]!r}", f"choose from {', '.join(COMMANDS)}")
    return argv


def run(args: Namespace) -> None:
    if args.completion:
        write_lines(_completions(args.completion))
    elif args.schema:
        dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
        schema = msgspec.json.encode(dialect | msgspec.json.schema(Record))
        write_lines([msgspec.json.format(schema).decode()])
    else:
        write_lines(_listing())


def _listing() -> Iterator[str]:
    for heading, folders in _HEADINGS.items():
        yield heading
        for name in COMMANDS:
            if function_of(name).__module__.split(".")[1] in folders:
                purpose = (module_of(name).__doc__ or "").split("\n")[0]
                yield from textwrap.wrap(
                    purpose, 80, initial_indent=f"  {name:16}", subsequent_indent=" " * 18
                )
        yield ""
    yield "NAME --help shows an example and the options."


def _completions(shell: str) -> list[str]:
    import shtab

    parsers = {name: parser_of(name) for name in COMMANDS}
    root = ArgumentParser(prog="morpipe")
    subcommands = root.add_subparsers()
    for name, parser in parsers.items():
        for action in parser._actions:
            if action.nargs != 0 and not action.choices:
                action.complete = shtab.FILE  # type: ignore[attr-defined]
        subcommands.add_parser(name, parents=[parser], add_help=False, help=name)
    return [shtab.complete(parser, shell) for parser in (root, *parsers.values())]
