"""From a command line to an exit status."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from morpipe.commands import COMMANDS, module_of
from morpipe.commands.options.parser import inputs_of, parser_of
from morpipe.stream.errors import ExitStatus, MorpipeError
from morpipe.stream.inputs import command_reading
from morpipe.stream.messages import speaking_as, warn
from morpipe.stream.packages import missing_package
from morpipe.stream.standard_streams import take_over_streams
from morpipe.stream.writing import flush

_SIGPIPE = 13  # Windows has no name for it


class _StopSignal(BaseException):
    """Unwinds as Ctrl-C does, so that no half-written file stays behind."""


def run(argv: Sequence[str]) -> int:
    """Run `NAME ARG...`, or `morpipe` itself if the first argument is no command's name."""
    name, *arguments = argv if argv and argv[0] in COMMANDS else ["morpipe", *argv]
    with speaking_as(name):
        try:
            return _parse_and_run(name, arguments)
        except MorpipeError as error:
            warn(error)
            return error.status
        except BrokenPipeError:
            raise
        except OSError as error:
            warn(error.strerror or error, str(error.filename or ""))
            return ExitStatus.STOPPED
        except ModuleNotFoundError as error:
            if (absence := missing_package(error)) is None:
                raise
            warn(absence)
            return ExitStatus.STOPPED
        except MemoryError:
            pass  # the memory is free only once the traceback is
        warn("out of memory; close other programs, or give the input in smaller parts")
        return ExitStatus.STOPPED


def main() -> NoReturn:
    """The entry point of every console script, which is told apart by its name."""
    take_over_streams()
    _unwind_on_signals()
    called = Path(sys.argv[0]).stem.lower()  # on Windows it may be `UD2MOR.EXE`
    argv = [called, *sys.argv[1:]] if called in COMMANDS else sys.argv[1:]
    _tune_process(is_learner=bool(argv) and argv[0].startswith("learn-"))
    try:
        _leave(run(argv))
    except BrokenPipeError:
        _die_by(_SIGPIPE)
    except KeyboardInterrupt:
        _die_by(signal.SIGINT)
    except _StopSignal as stop:
        _die_by(stop.args[0])


def _parse_and_run(name: str, arguments: list[str]) -> int:
    module = module_of(name)
    arguments = getattr(module, "prepare", list)(arguments)
    try:
        args = (parser := parser_of(name)).parse_intermixed_args(arguments)
        with command_reading(inputs_of(parser, args)):
            status = module.run(args)
    except (Exception, SystemExit):  # not after a signal, when a full pipe would keep us alive
        flush()
        raise
    flush()
    return status or ExitStatus.DONE


def _tune_process(is_learner: bool) -> None:
    if not is_learner:  # numpy's threads would have nothing to do, and spin while they wait
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(400_000)  # records hold no cycles, so most searches find nothing


def _unwind_on_signals() -> None:
    def unwind(number: int, _: object) -> NoReturn:
        raise _StopSignal(number)

    # One that is ignored, as under nohup, stays so.
    stops = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
        and signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in stops:
        signal.signal(number, unwind)
    if sys.platform != "win32":  # a forked worker has nothing to unwind
        os.register_at_fork(
            after_in_child=lambda: [signal.signal(number, signal.SIG_DFL) for number in stops]
        )


def _leave(status: int) -> NoReturn:
    """As `sys.exit`, without the twentieth of a short run that goes to freeing what is loaded."""
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):  # output that could not be written has been named
            stream.flush()
    os._exit(status)


def _die_by(number: int) -> NoReturn:
    """End as `cat` does: silently, and so that the shell knows why."""
    if sys.platform != "win32":
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(128 + number)
