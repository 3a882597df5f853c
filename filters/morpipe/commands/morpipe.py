"""List morpipe's commands, or run one of them as `morpipe NAME`.

Example:
    morpipe chat-extract f.cha | morpipe fast-tag | morpipe ud2mor | morpipe chat-inject f.cha
"""

from argparse import ArgumentParser, Namespace

import msgspec

from morpipe.commands import COMMANDS, GROUPS
from morpipe.commands.parser import parser_of
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Record
from morpipe.stream.writing import write_lines


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME", help="a command, and its arguments")
    parser.add_argument(
        "--completion",
        choices=("bash", "zsh"),
        help='print shell completion, for eval "$(morpipe --completion bash)"',
    )
    parser.add_argument("--schema", action="store_true", help="print the record's JSON Schema")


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
        for title, commands in GROUPS.items():
            write_lines([title, *(f"  {name:16}{job}" for name, job in commands.items()), ""])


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
