"""A command's stdout and stderr: UTF-8 with LF, whatever the system, locale and environment."""

import errno
import io
import os
import sys
from typing import Any

from morpipe.stream.errors import MorpipeError, WriteError

_BUFFER_BYTES = 1 << 16


def take_over_streams() -> None:
    # A stream that the shell closed would give its number to the next file that is opened.
    closed = set()
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        closed.add(spare)
    os.close(spare)
    stdout = io.BufferedWriter(_RawStdout(absent=1 in closed), _BUFFER_BYTES)
    sys.stdout = io.TextIOWrapper(stdout, "utf-8", newline="\n")
    sys.stderr = open(  # noqa: SIM115
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )


class _RawStdout(io.RawIOBase):
    """Says which output failed, and only once: Python would try again on its way out."""

    def __init__(self, absent: bool) -> None:
        self._target = open(1, "wb", buffering=0, closefd=False)  # noqa: SIM115
        self._absent = absent
        self._failed = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def isatty(self) -> bool:
        return self._target.isatty()

    def write(self, data: Any) -> int | None:
        if self._failed:
            return len(data)
        if self._absent:
            self._failed = True
            raise MorpipeError("closed, so there is nowhere to write", place="stdout")
        try:
            return self._target.write(data)
        except OSError as error:
            self._failed = True
            if error.errno == errno.EPIPE or (error.errno, sys.platform) == (errno.EINVAL, "win32"):
                raise BrokenPipeError from None
            raise WriteError(error, "stdout") from None
