"""How many processes this machine has room for. A container may have less than it seems to."""

import os
from contextlib import suppress
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    match _numbers_in("cpu.max"):
        case [quota, period]:
            return min(cores or 1, -(-quota // period))
    return cores or 1


def free_memory() -> int:
    """In bytes."""
    import psutil  # one process does without it

    free: int = psutil.virtual_memory().available
    return min([free, *_numbers_in("memory.max")])


def _numbers_in(name: str) -> list[int]:
    """There are none where there is no limit, which reads `max`."""
    with suppress(OSError, ValueError):
        return [int(field) for field in (_CGROUP / name).read_text().split()]
    return []
