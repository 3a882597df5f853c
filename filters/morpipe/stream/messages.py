"""What a command says on stderr: one-line messages, counts and progress."""

import re
import sys
from collections.abc import Iterable
from typing import TypeVar

from morpipe.stream.records import Record, place_of

T = TypeVar("T")

# Messages quote users' text, which must not break the line or drive the terminal.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_command = "morpipe"


def speak_as(command: str) -> None:
    global _command
    _command = command


def warn(problem: object, place: str = "") -> None:
    """Print `command: place: problem`."""
    line = ": ".join(part for part in (_command, place, str(problem)) if part)
    line = _CONTROL.sub(lambda control: ascii(control[0])[1:-1], line)
    clear = "\r\x1b[K" if sys.stderr.isatty() else ""  # a progress bar may hold the line
    sys.stderr.write(f"{clear}{line}\n")


def fail(record: Record, problem: str) -> Record:
    """Name a record's failure, once, and mark it so that later stages pass it on."""
    warn(problem, place_of(record))
    record["error"] = problem
    return record


def counted(number: int, noun: str) -> str:
    """`1 file`, `1,200 files`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    """Show a bar once the work has taken a second, if stderr is a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm  # slow to import

    return tqdm(items, desc=_command, unit=f" {unit}", total=total, delay=1, leave=False)
