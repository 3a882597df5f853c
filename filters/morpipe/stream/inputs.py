"""The files that a run reads: none may be an output, and no output may be more readable."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any
from weakref import WeakSet

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError

FileId = tuple[int, int]

_PRIVATE_FOLDER = os.stat_result((stat.S_IFDIR | stat.S_IRWXU, 0, 0, 1, 0, 0, 0, 0, 0, 0))


def status_of(file: AnyPath | IO[Any] | None) -> os.stat_result | None:
    """None for a missing file, and for a notebook's or a window's stream, which is no file."""
    with suppress(OSError, ValueError, AttributeError):
        if file is not None:
            return os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
    return None


def id_of(status: os.stat_result | None) -> FileId | None:
    """What all names of an ordinary file share. A terminal may well be read and written."""
    if status and stat.S_ISREG(status.st_mode) and status.st_ino:
        return status.st_dev, status.st_ino
    return None


def is_private(path: AnyPath) -> bool:
    status = status_of(path)
    return bool(status and not status.st_mode & stat.S_IROTH)


class Inputs:
    """Files that were named or opened. One that is `watching` learns of those opened later."""

    def __init__(self, paths: Iterable[AnyPath] = ()) -> None:
        self._ids: set[FileId] = set()
        self._readers: set[tuple[int, int]] = set()  # modes, each with its group
        for path in paths:
            self.add(status_of(path))

    def watching(self) -> "Inputs":
        if _command:
            self._ids |= _command.inputs._ids
            self._readers |= _command.inputs._readers
        _watching.add(self)
        return self

    def add(self, status: os.stat_result | None) -> None:
        if file := id_of(status):
            self._ids.add(file)
        # A file without a name, such as a shell's here-document, is private by accident.
        if status and status.st_nlink and (file or stat.S_ISDIR(status.st_mode)):
            self._readers.add((status.st_mode, status.st_gid))

    def __contains__(self, status: os.stat_result | None) -> bool:
        return id_of(status) in self._ids

    def narrowed(self, mode: int, group: int) -> int:
        """The `mode` of an output of that `group`, less the rights of all who cannot read these."""
        for own_mode, own_group in self._readers:
            if not own_mode & stat.S_IROTH:
                is_shared = own_mode & stat.S_IRGRP and own_group == group
                mode &= ~(stat.S_IRWXO if is_shared else stat.S_IRWXO | stat.S_IRWXG)
        return stat.S_IMODE(mode)


class _CommandFiles:
    """A command answers for its stdout too, which the shell may have pointed at any file."""

    def __init__(self) -> None:
        self.inputs = Inputs()
        self._stdout = status_of(sys.stdout)

    def add(self, status: os.stat_result, name: str, is_read: bool) -> None:
        self.inputs.add(status)
        if not (self._stdout and id_of(self._stdout)):
            return
        if is_read or self._stdout.st_size:
            refuse_as_stdout(status, name)
        mode = self.inputs.narrowed(self._stdout.st_mode, self._stdout.st_gid)
        if not self._stdout.st_size and mode != stat.S_IMODE(self._stdout.st_mode):
            with suppress(OSError, NotImplementedError, TypeError):  # not ours, or on Windows
                os.chmod(sys.stdout.fileno(), mode)


_watching: WeakSet[Inputs] = WeakSet()
_command: _CommandFiles | None = None


@contextmanager
def command_reading(paths: Iterable[str]) -> Iterator[None]:
    """Run a command whose options name these inputs."""
    global _command
    outer, _command = _command, _CommandFiles()
    try:
        for path in paths:
            note_input(path, path)
        yield
    finally:
        _command = outer


def note_input(file: AnyPath | IO[Any], name: str, *, is_read: bool = True) -> None:
    """Tell the gate of an input. One that is not read here is where a record came from."""
    if status := status_of(file):
        _note(status, name, is_read)


def note_private_input() -> None:
    """Tell the gate of an input that it cannot see, and that only its owner may read."""
    _note(_PRIVATE_FOLDER, "", is_read=False)


def _note(status: os.stat_result, name: str, is_read: bool) -> None:
    for inputs in _watching:
        inputs.add(status)
    if _command:
        _command.add(status, name, is_read)


def refuse_as_stdout(status: os.stat_result | None, name: str) -> None:
    if not (status and (file := id_of(status)) and file == id_of(status_of(sys.stdout))):
        return
    remedy = "send the output to another file"
    if name.lower().endswith(".cha"):
        remedy += ", or tag it with morphotag --in-place"
    if status.st_size:
        raise UsageError("is an input, and the output would be appended to it", remedy, place=name)
    problem = "is an input, and the shell's > made it empty before this command began"
    raise MorpipeError(problem, f"restore it from a copy, and {remedy}", place=name)
