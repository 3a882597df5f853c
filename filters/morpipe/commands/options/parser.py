"""The parser of a command's options."""

import sys
from argparse import Action, ArgumentError, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import Any, NoReturn

from morpipe import __version__
from morpipe.commands import module_of
from morpipe.stream.arguments import path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import outputs_of

# An option is known to take a file by its `metavar`.
FILE_METAVARS = {"FILE", "PATH", "FOLDER", "MODEL", "CODES", "RULES", "OLD"}


class CommandParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message, f"see {self.prog} --help")

    def format_help(self) -> str:
        """The purpose and an example come before the options."""
        description, self.description = self.description, None
        options = super().format_help()
        self.description = description
        return f"{(description or '').strip()}\n\n{options}"


class _StoreOnce(Action):
    """As argparse's own, which would let a second file silently take the place of the first."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, flag: str | None = None
    ) -> None:
        if self.metavar in FILE_METAVARS:
            earlier = getattr(namespace, self.dest, self.default)
            if flag and earlier not in (self.default, values):
                raise ArgumentError(self, f"takes one {self.metavar}, and was given twice")
            if sys.platform == "win32" and isinstance(values, list):
                values = [path for pattern in values for path in expand_wildcards(pattern)]
        setattr(namespace, self.dest, values)


def parser_of(command: str) -> ArgumentParser:
    module = module_of(command)
    parser = CommandParser(
        prog=command,
        description=module.__doc__,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,  # an abbreviation would stop working when a flag is added
    )
    parser.register("action", None, _StoreOnce)
    parser.add_argument("--version", action="version", version=f"morpipe {__version__}")
    module.add_options(parser)
    return parser


def inputs_of(parser: ArgumentParser, args: Namespace) -> list[str]:
    """The files that the options name, other than those to be written."""
    function = getattr(module_of(parser.prog), parser.prog.replace("-", "_"), None)
    outputs = {"output", *(outputs_of(function) if function else ())}
    names = {action.dest for action in parser._actions if action.metavar in FILE_METAVARS}
    paths = path_list(*(getattr(args, name, None) for name in sorted(names - outputs)))
    return [path for path in paths if path != "-"]


def expand_wildcards(pattern: str) -> list[str]:
    """cmd and PowerShell pass `*.cha` on as it is. Brackets mean nothing to them."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    import glob

    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]
