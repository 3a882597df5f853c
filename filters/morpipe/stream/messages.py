"""One-line messages, counts and progress. Messages go to the logger `morpipe`."""

import logging
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from morpipe.stream.process import running_as, running_command
from morpipe.stream.records import Record, place_of

T = TypeVar("T")

# Messages quote users' text, which must not break the line or drive the terminal.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# A progress bar may hold the line. Windows' old console would print an escape sequence.
_CLEAR_LINE = f"\r{'':79}\r" if sys.platform == "win32" else "\r\x1b[K"
_LOGGER = logging.getLogger("morpipe")


def warn(problem: object, place: str = "") -> None:
    """Say `place: problem`."""
    _LOGGER.warning(_line(problem, place))


def inform(news: object, place: str = "") -> None:
    """Say how the work goes. A command prints it; a library's host may ask for it."""
    _LOGGER.info(_line(news, place))


def fail(record: Record, problem: str) -> Record:
    """Name a record's failure, once, and mark it so that later stages pass it on."""
    warn(problem, place_of(record))
    record["error"] = problem
    return record


def counted(number: int, noun: str) -> str:
    """`1 file`, `1,200 files`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    """Show a bar once the work has taken a second, if a command's stderr is a terminal."""
    if not (running_command() and sys.stderr.isatty()):
        return items
    from tqdm import tqdm  # slow to import

    return tqdm(items, running_command(), total, unit=f" {unit}", delay=1, leave=False)


@contextmanager
def speaking_as(command: str) -> Iterator[None]:
    """Run as a command: each message is a line on stderr, after the command's name."""
    outer = _LOGGER.handlers, _LOGGER.propagate, _LOGGER.level
    _LOGGER.handlers, _LOGGER.propagate = [_StderrLines()], False
    _LOGGER.setLevel(logging.INFO)
    try:
        with running_as(command):
            yield
    finally:
        _LOGGER.handlers, _LOGGER.propagate, level = outer
        _LOGGER.setLevel(level)


class _StderrLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        clear = _CLEAR_LINE if sys.stderr.isatty() else ""
        sys.stderr.write(f"{clear}{running_command()}: {record.getMessage()}\n")


def _line(message: object, place: str) -> str:
    line = ": ".join(part for part in (place, str(message)) if part)
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], line)
