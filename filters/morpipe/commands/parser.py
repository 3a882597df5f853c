"""A command's module, and the parser of its options."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from morpipe import __version__
from morpipe.stream.errors import UsageError


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message, f"see {self.prog} --help")

    def format_help(self) -> str:
        """The purpose and an example come before the options."""
        description, self.description = self.description, None
        options = super().format_help()
        self.description = description
        return f"{(description or '').strip()}\n\n{options}"


def module_of(name: str) -> ModuleType:
    return import_module(f"morpipe.commands.{name.replace('-', '_')}")


def parser_of(name: str) -> ArgumentParser:
    module = module_of(name)
    parser = Parser(
        prog=name,
        description=module.__doc__,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,  # an abbreviation would stop working when a flag is added
    )
    parser.add_argument("--version", action="version", version=f"morpipe {__version__}")
    module.add_options(parser)
    return parser
