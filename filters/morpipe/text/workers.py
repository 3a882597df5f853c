"""Processes that each answer one job at a time, and that end when we do, however we end."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from typing import Any, Protocol

from morpipe.stream.errors import MorpipeError

Work = Callable[..., Any]  # a job is its arguments


class _PipeEnd(Protocol):
    """Its class differs between Windows and other systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...


@contextmanager
def workers(count: int, work: Work) -> Iterator[Callable[[Sequence[Any]], Any]]:
    """A function that does up to `count` jobs at once. Each process has a copy of `work`."""
    context = get_context("spawn")  # forking beside the thread that reads the input is unsafe
    pipes = []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                context.Process(target=serve, args=(theirs, work), daemon=True).start()
        yield lambda jobs: _deal(pipes, jobs)
    finally:
        for pipe in pipes:
            pipe.close()


def serve(pipe: _PipeEnd, work: Work) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                pipe.send(work(*job))
            except MorpipeError as error:
                pipe.send(error)


def _deal(pipes: Sequence[_PipeEnd], jobs: Sequence[Any]) -> list[Any]:
    try:
        for pipe, job in zip(pipes, jobs, strict=False):
            pipe.send(job)
        answers = [pipe.recv() for pipe in pipes[: len(jobs)]]
    except (EOFError, OSError):
        raise MorpipeError("a worker process died", "try a smaller --nparallel") from None
    for answer in answers:
        if isinstance(answer, MorpipeError):
            raise answer
    return answers
