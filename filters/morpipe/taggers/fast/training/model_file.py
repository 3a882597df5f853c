"""A model as it is trained, and its way to and from a file."""

from typing import NamedTuple

import torch

from morpipe.stream.arguments import AnyPath
from morpipe.stream.writing import replace_file
from morpipe.taggers.fast.inventory import ModelInventory
from morpipe.taggers.fast.model_format import ModelWeights, model_bytes, read_model
from morpipe.taggers.fast.prediction import TagPredictor
from morpipe.taggers.fast.training.network import TaggerNetwork


class ModelInTraining(NamedTuple):
    inventory: ModelInventory
    network: TaggerNetwork

    def weights(self) -> ModelWeights:
        """As a file has them."""
        return {
            name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().numpy()
            for name, tensor in self.network.state_dict().items()
        }

    def predictor(self) -> TagPredictor:
        """What `fast-tag` would make of its file."""
        return TagPredictor(self.inventory, self.weights())


def save_model(model: ModelInTraining, path: AnyPath) -> None:
    replace_file(path, model_bytes(model.inventory, model.weights()))


def load_model(path: AnyPath) -> ModelInTraining:
    inventory, weights = read_model(path)
    tensors = {name: torch.from_numpy(array) for name, array in weights.items()}
    network = TaggerNetwork(inventory, tensors["vectors"])
    network.load_state_dict(tensors)
    return ModelInTraining(inventory, network)
