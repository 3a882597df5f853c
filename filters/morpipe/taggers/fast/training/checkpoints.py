"""The state of a training run, kept beside its model until the run ends."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor, nn
from torch.optim import Optimizer

from morpipe.stream.errors import MorpipeError
from morpipe.stream.writing import replace_file

_REMEDY = "delete it to start again"


@dataclass
class Checkpoint:
    path: Path
    run: bytes  # a digest of all that the training depends on
    network: nn.Module
    optimizer: Optimizer

    def save(self, step: int, best: float) -> None:
        tensors = {name: values.detach() for name, values in self.network.named_parameters()}
        for number, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{key}": values for key, values in state.items()}
        tensors["progress"] = torch.tensor([step, best], dtype=torch.float64)
        tensors["run"] = torch.tensor(list(self.run), dtype=torch.uint8)
        replace_file(self.path, safetensors.torch.save({k: t.cpu() for k, t in tensors.items()}))

    def restore(self) -> tuple[int, float]:
        """Put back the weights and the optimizer's state; give the last step and the best score."""
        try:
            saved = safetensors.torch.load(self.path.read_bytes())
            if saved["run"].tolist() != list(self.run):
                problem = "this checkpoint is of other sentences or options"
                raise MorpipeError(problem, _REMEDY, place=str(self.path))
            weights = {name: saved[name] for name, _ in self.network.named_parameters()}
            self.network.load_state_dict(weights, strict=False)
            self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": _states(saved)})
            step, best = saved["progress"].tolist()
        except (SafetensorError, KeyError, RuntimeError, ValueError):
            raise MorpipeError(
                "this checkpoint is damaged", _REMEDY, place=str(self.path)
            ) from None
        return int(step), best


def _states(saved: dict[str, Tensor]) -> dict[int, dict[str, Tensor]]:
    states: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for name, values in saved.items():
        number, _, key = name.partition("/")
        if key:
            states[int(number)][key] = values.clone()
    return states
