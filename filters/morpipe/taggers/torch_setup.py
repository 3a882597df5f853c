"""What Stanza and the trainer need of torch: that it is there, with a device and threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.packages import missing_package
from morpipe.stream.process import running_command


def require(user: str, *packages: str) -> None:
    """Say that `user` needs one of these packages, if this install lacks it."""
    for name in packages:
        if not find_spec(name) and (error := missing_package(ModuleNotFoundError(name=name))):
            is_named = user == running_command()
            raise error if is_named else MorpipeError(user + error.reason.removeprefix("this"))


def check_device(device: str) -> None:
    import torch

    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):  # each kind of device has its own way
        problem = f"torch has no device {device!r} here"
        raise UsageError(problem, "give cpu, or cuda or mps where there is such a GPU") from None


@contextmanager
def torch_threads(threads: int) -> Iterator[None]:
    """Their number is the whole process's, so it is put back."""
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        yield
    finally:
        torch.set_num_threads(before)
