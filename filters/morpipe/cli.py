"""From a command line to an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from morpipe.commands import COMMANDS
from morpipe.commands.parser import module_of, parser_of
from morpipe.stream.errors import MorpipeError, Status
from morpipe.stream.messages import speak_as, warn
from morpipe.stream.writing import flush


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
    # Buffered and in UTF-8, whatever PYTHONUNBUFFERED and the locale say.
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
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
