"""Where a tagger's networks run."""

from morpipe.stream.errors import UsageError


def prepare_torch(device: str = "cpu", threads: int = 1) -> None:
    """Set the number of threads, and refuse a device that this machine lacks."""
    import torch

    torch.set_num_threads(threads)
    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError):  # each kind of device has its own way
        problem = f"torch has no device {device!r} here"
        raise UsageError(problem, "give cpu, or cuda or mps where there is such a GPU") from None
