"""A model's file: safetensors, with the inventory as JSON in its header. Nothing is unpickled."""

from os import PathLike
from typing import NamedTuple

import safetensors.torch
import torch

from morpipe.stream.writing import replace_file
from morpipe.taggers.fast.header import header_of, read_inventory, reading_model
from morpipe.taggers.fast.inventory import Inventory
from morpipe.taggers.fast.training.network import Network


class Model(NamedTuple):
    inventory: Inventory
    network: Network


def save_model(model: Model, path: str | PathLike[str]) -> None:
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu()
        for name, tensor in model.network.state_dict().items()
    }
    replace_file(path, safetensors.torch.save(tensors, header_of(model.inventory)))


def load_model(path: str | PathLike[str]) -> Model:
    inventory = read_inventory(path)
    with reading_model(path):
        tensors = safetensors.torch.load_file(path)
        vectors = tensors["vectors"]
        if len(vectors) != len(inventory.pieces):
            raise ValueError("not a vector for each piece")
        with torch.device("meta"):  # no memory is taken on the header's word alone
            network = Network(inventory, vectors)
        weights = {name: tensor.float() for name, tensor in tensors.items() if name != "vectors"}
        network.load_state_dict(weights | {"vectors": vectors}, assign=True)
    return Model(inventory, network)
