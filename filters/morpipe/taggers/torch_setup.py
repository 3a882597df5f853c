"""What Stanza and the trainer need of torch: that it is there, with a device and threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from morpipe.stream.errors import MorpipeError, UsageError


class NotInstalled(MorpipeError):
    """A light install lacks torch and Stanza, and so does any install on an Intel Mac."""


def require(user: str, *packages: str, otherwise: str = "") -> None:
    """Say which of these packages are missing, and what can be done without them."""
    if missing := [name for name in packages if not find_spec(name)]:
        lacking = " and ".join(missing)
        remedy = "install morpipe with all its dependencies (there is no torch for Intel Macs)"
        remedy += f", or {otherwise}" if otherwise else ""
        raise NotInstalled(f"{user} needs {lacking}, which this Python does not have", remedy)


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
