"""The state of a training run, kept beside its model until the run ends."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import msgspec
import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor, nn
from torch.optim import Optimizer

from morpipe.stream.errors import MorpipeError
from morpipe.stream.writing import replace_file

REMEDY = "delete it to start again"


def digest(*causes: object) -> bytes:
    """What tells one run from another, given all that it depends on."""
    return hashlib.sha256(msgspec.msgpack.encode(causes)).digest()


@dataclass
class Checkpoint:
    path: Path
    run: bytes  # its `digest`
    network: nn.Module
    optimizer: Optimizer
    step: int = 0  # the last that was taken
    best: float = 0.0  # the score of the model that was kept

    def save(self) -> None:
        tensors = {name: values.detach() for name, values in self._learnt().items()}
        for number, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{key}": values for key, values in state.items()}
        tensors["progress"] = torch.tensor([self.step, self.best], dtype=torch.float64)
        tensors["run"] = torch.tensor(list(self.run), dtype=torch.uint8)
        replace_file(self.path, safetensors.torch.save({k: t.cpu() for k, t in tensors.items()}))

    def restore(self) -> None:
        try:
            saved = safetensors.torch.load(self.path.read_bytes())
            if saved["run"].tolist() != list(self.run):
                problem = "this checkpoint is of other sentences or options"
                raise MorpipeError(problem, REMEDY, place=str(self.path))
            self.network.load_state_dict({n: saved[n] for n in self._learnt()}, strict=False)
            self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": _states(saved)})
            step, self.best = saved["progress"].tolist()
            self.step = int(step)
        except (SafetensorError, KeyError, RuntimeError, ValueError):
            raise MorpipeError("this checkpoint is damaged", REMEDY, place=str(self.path)) from None

    def _learnt(self) -> dict[str, nn.Parameter]:
        return {name: p for name, p in self.network.named_parameters() if p.requires_grad}


def _states(saved: dict[str, Tensor]) -> dict[int, dict[str, Tensor]]:
    states: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for name, values in saved.items():
        number, _, key = name.partition("/")
        if key:
            states[int(number)][key] = values.clone()
    return states
