"""Processes that each do one job at a time, and that end when we do, however we end."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from logging.handlers import BufferingHandler
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, NoReturn, TypeVar

from morpipe.stream.errors import MorpipeError
from morpipe.stream.process import running_as, running_command

WorkerJob = TypeVar("WorkerJob")
WorkerResult = TypeVar("WorkerResult")

_LOGGER = logging.getLogger("morpipe")


class _WorkerReply(NamedTuple):
    messages: list[tuple[int, str]]  # with their levels
    result: Any
    error: Exception | None


@contextmanager
def workers(
    count: int, work: Callable[[WorkerJob], WorkerResult], *, first_alone: bool = False
) -> Iterator[Callable[[Iterable[WorkerJob]], Iterator[WorkerResult]]]:
    """A `map` of `work`, of which each of `count` processes has a copy.

    Results, messages and errors come in the order of the jobs, whichever is done first.
    With `first_alone`, no other job starts until the first is done.
    """
    is_forked = _can_fork()
    context: Any = get_context("fork" if is_forked else "spawn")
    pipes: list[Connection] = []
    processes, said = [], set[tuple[int, str]]()
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                inherited = (work, pipes) if is_forked else ()
                settings = theirs, running_command(), gc.get_threshold(), *inherited
                process = context.Process(target=serve, args=settings, daemon=True)
                process.start()
            processes.append(process)
        with _deaths_named():
            for pipe in () if is_forked else pipes:  # only now, so that no start waits for another
                pipe.send(work)
        yield lambda jobs: _relayed(_replies(pipes, jobs, first_alone), said)
    except BaseException:
        for process in processes:
            process.terminate()
        raise
    finally:
        for pipe in pipes:
            pipe.close()
        for process in processes:
            process.join()


def _can_fork() -> bool:
    """A fork need not import anything again, but is safe only on Linux and beside no thread."""
    with suppress(OSError):
        return bool(running_command()) and len(os.listdir("/proc/self/task")) == 1
    return False


def serve(
    pipe: Connection,
    command: str | None,
    collecting: tuple[int, ...],
    work: Callable[[Any], Any] | None = None,
    inherited: Iterable[Connection] = (),
) -> None:
    for other in inherited:  # or we would never see the parent's end close
        other.close()
    gc.set_threshold(*collecting)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    _LOGGER.handlers, _LOGGER.propagate = [heard := BufferingHandler(sys.maxsize)], False
    _LOGGER.setLevel(logging.INFO)
    with suppress(EOFError, ConnectionError), running_as(command) if command else nullcontext():
        work = work or pipe.recv()
        while True:
            job, result, error = pipe.recv(), None, None
            try:
                result = work(job)
            except (MorpipeError, OSError, MemoryError) as failure:
                error = failure
            pipe.send(
                _WorkerReply([(it.levelno, it.getMessage()) for it in heard.buffer], result, error)
            )
            heard.flush()


def _stop(*_: object) -> NoReturn:
    """Unwind, which leaves no half-written file.

    The parent says why. An import or a finalizer that is cut short would add a traceback.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.exit()


def _replies(
    pipes: list[Connection], jobs: Iterable[Any], first_alone: bool
) -> Iterator[_WorkerReply]:
    waiting, idle, due = enumerate(jobs), pipes.copy(), 0
    busy: dict[Any, int] = {}
    early: dict[int, _WorkerReply] = {}
    while True:
        while (
            idle
            and not (first_alone and not due and (busy or early))
            and (numbered := next(waiting, None))
        ):
            busy[pipe := idle.pop()] = numbered[0]
            with _deaths_named():
                pipe.send(numbered[1])
        if due in early:
            yield early.pop(due)
            due += 1
            continue
        if not busy:
            return
        ready: Any
        for ready in wait(list(busy)):
            with _deaths_named():
                early[busy.pop(ready)] = ready.recv()
            idle.append(ready)


def _relayed(replies: Iterable[_WorkerReply], said: set[tuple[int, str]]) -> Iterator[Any]:
    """What every process says, as on loading a model, is said once."""
    for messages, result, error in replies:
        for message in messages:
            if message not in said:
                said.add(message)
                _LOGGER.log(*message)
        if error:
            raise error
        yield result


@contextmanager
def _deaths_named() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError):
        raise MorpipeError("a worker process died", "try fewer at once, to save memory") from None
