"""From a command line to an exit status."""

import os
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from morpipe import __version__
from morpipe.commands import COMMANDS
from morpipe.stream.errors import MorpipeError, Status, UsageError
from morpipe.stream.messages import speak_as, warn
from morpipe.stream.writing import flush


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


def run(argv: Sequence[str]) -> int:
    """Run `NAME ARG...`, or `morpipe` itself if the first argument is no command's name."""
    name, *arguments = argv if argv and argv[0] in COMMANDS else ["morpipe", *argv]
    speak_as(name)
    try:
        module = module_of(name)
        arguments = getattr(module, "prepare", list)(arguments)
        try:
            return module.run(parser_of(name).parse_intermixed_args(arguments)) or Status.DONE
        finally:
            flush()
    except MorpipeError as error:
        warn(error)
        return error.status
    except BrokenPipeError:
        raise
    except OSError as error:
        warn(error.strerror or error, str(error.filename or ""))
        return Status.STOPPED


def main() -> NoReturn:
    """The entry point of every console script, which is told apart by its name."""
    called = os.path.basename(sys.argv[0])
    try:
        status = run([called, *sys.argv[1:]] if called in COMMANDS else sys.argv[1:])
    except BrokenPipeError:
        _die_by(signal.SIGPIPE)
    except KeyboardInterrupt:
        _die_by(signal.SIGINT)
    # What could not be flushed has been reported; Python would try again on its way out.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _die_by(number: signal.Signals) -> NoReturn:
    """End as `cat` does: silently, and so that the shell knows why."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)
