"""What the benchmarks share: the cost of running a command, and a table to print it in."""

import os
import subprocess
import sys
import time
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROUNDS = 5


class Cost(NamedTuple):
    cpu: float  # seconds, user and system, with its children's
    wall: float
    peak_mb: float


def measure(
    command: Sequence[object], stdin: Path | str = os.devnull, stdout: Path | str = os.devnull
) -> Cost:
    """Run a command. Its peak memory starts from the caller's, so keep the caller small."""
    with open(stdin, "rb") as source, open(stdout, "wb") as target:
        start = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdin=source, stdout=target)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[0]} exited with {process.returncode}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * unit / 1e6)


def quickest(commands: Collection[Sequence[object]], stdin: Path) -> list[float]:
    """The least CPU-seconds of each command. They take turns, so that all meet the same load."""
    rounds = [[measure(command, stdin).cpu for command in commands] for _ in range(ROUNDS)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row as soon as it is known."""
    print("|", " | ".join(header), "|")
    print("|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
