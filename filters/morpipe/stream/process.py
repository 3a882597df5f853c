"""Whose process this is. A command may tune it; a library must leave it as it is."""

from collections.abc import Iterator
from contextlib import contextmanager

_command: str | None = None


def running_command() -> str | None:
    """The command that owns this process, or None if we are another program's library."""
    return _command


@contextmanager
def running_as(command: str) -> Iterator[None]:
    global _command
    outer, _command = _command, command
    try:
        yield
    finally:
        _command = outer
