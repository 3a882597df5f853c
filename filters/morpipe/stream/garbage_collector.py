"""Sparing the garbage collector work that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from morpipe.stream.process import running_command


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects which all stay alive, and would be scanned in vain."""
    pause = running_command() and gc.isenabled()
    if pause:
        gc.disable()
    try:
        yield
    finally:
        if pause:
            gc.enable()
