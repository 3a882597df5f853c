"""The loop of training, which can be killed at any step and resumed to the same result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from random import Random
from time import monotonic
from typing import Protocol, TypeVar

import torch
from torch import Tensor, nn

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import inform, progress
from morpipe.taggers.fast.training.checkpoints import Checkpoint

TrainingStep = TypeVar("TrainingStep")
FittedNetwork = TypeVar("FittedNetwork", bound=nn.Module, contravariant=True)

CHECKPOINT_SECONDS = 60
_WARM_UP_STEPS = 100
_COOLING_SHARE = 0.65


class TrainingSyllabus(Protocol[FittedNetwork, TrainingStep]):
    def epoch(self, random: Random) -> Sequence[TrainingStep]: ...

    def loss(self, network: FittedNetwork, step: TrainingStep, random: Random, /) -> Tensor: ...


def fit(
    network: FittedNetwork,
    syllabus: TrainingSyllabus[FittedNetwork, TrainingStep],
    checkpoint: Checkpoint,
    epochs: int,
    seed: int,
) -> Iterator[int]:
    """Train, from where the checkpoint stands, and give the number of each epoch as it ends."""
    per_epoch = len(syllabus.epoch(Random(seed)))
    total = epochs * per_epoch
    _take_up(checkpoint, total, epochs)
    first, skipped = divmod(checkpoint.step, per_epoch)
    orders = (syllabus.epoch(Random(f"{seed} epoch {epoch}")) for epoch in range(first, epochs))
    steps = islice((step for order in orders for step in order), skipped, None)
    optimizer, save = checkpoint.optimizer, _now_and_then(checkpoint.save)
    rates = [group["lr"] for group in optimizer.param_groups]
    for step in progress(steps, "steps", total - checkpoint.step):
        number = checkpoint.step + 1
        random = Random(f"{seed} step {number}")  # a seed of its own, so that it can be redone
        torch.manual_seed(random.getrandbits(32))
        network.train()
        with in_half_precision(network):
            loss = syllabus.loss(network, step, random)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * _schedule(number, total)
        optimizer.step()
        optimizer.zero_grad()
        checkpoint.step = number
        if number % per_epoch == 0:
            yield number // per_epoch
        save()


def in_half_precision(network: nn.Module) -> torch.autocast:
    """On a GPU, or a CPU that has instructions for bfloat16. Others are slower so."""
    device = next(network.parameters()).device.type
    is_quick = device == "cuda" or (device == "cpu" and _has_bfloat16())
    return torch.autocast("cuda" if device == "cuda" else "cpu", torch.bfloat16, enabled=is_quick)


def _has_bfloat16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _take_up(checkpoint: Checkpoint, total: int, epochs: int) -> None:
    if not checkpoint.path.exists():
        checkpoint.save()  # a path that cannot be written should fail at once
        return
    checkpoint.restore()
    if checkpoint.step > total:
        problem = f"this checkpoint is past epoch {epochs}"
        raise MorpipeError(problem, "give more epochs", place=str(checkpoint.path))
    if checkpoint.step < total:
        inform(f"resuming in epoch {checkpoint.step * epochs // total + 1}")


def _now_and_then(save: Callable[[], None]) -> Callable[[], None]:
    last = monotonic()

    def perhaps() -> None:
        nonlocal last
        if monotonic() - last >= CHECKPOINT_SECONDS:
            save()
            last = monotonic()

    return perhaps


def _schedule(step: int, total: int) -> float:
    """The learning rate rises, stays, and falls to nothing."""
    rising = step / min(_WARM_UP_STEPS, total / 5)
    return min(rising, 1.0, (total - step + 1) / (total * _COOLING_SHARE))


@contextmanager
def own_torch_state() -> Iterator[None]:
    """Leave the caller's random numbers as they were."""
    with torch.random.fork_rng():
        torch.set_flush_denormal(True)  # they are many in the gradients of an LSTM, and very slow
        try:
            yield
        finally:
            torch.set_flush_denormal(False)
