"""The one error type, and the exit statuses."""

from enum import IntEnum


class ExitStatus(IntEnum):
    DONE = 0
    FAILED = 1  # the output is complete, but some utterance or file failed
    USAGE = 2
    STOPPED = 3  # the output is cut or absent


class MorpipeError(Exception):
    """Something that a user can put right. It reads `place: problem; remedy`."""

    status = ExitStatus.STOPPED

    def __init__(self, problem: str, remedy: str = "", *, place: str = "") -> None:
        self.reason = f"{problem}; {remedy}" if remedy else problem
        self.place = place
        super().__init__(self.reason)

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" if self.place else self.reason


class UsageError(MorpipeError):
    """Options that are wrong whatever the input."""

    status = ExitStatus.USAGE


class WriteError(MorpipeError):
    """Output that was lost, which `--keep-going` never forgives."""

    def __init__(self, cause: OSError, place: str) -> None:
        super().__init__(f"cannot be written: {cause.strerror}", place=place)


class RefusedWriteError(MorpipeError):
    """Output that was withheld to spare a file, which `--keep-going` does not forgive either."""
