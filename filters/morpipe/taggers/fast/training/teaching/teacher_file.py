"""A teacher's file: safetensors, with all else that it needs as JSON in the header."""

from os import fspath

import msgspec
import safetensors.torch
from safetensors import SafetensorError, safe_open

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.inputs import note_input
from morpipe.stream.writing import replace_file
from morpipe.taggers.fast.inventory import ModelInventory
from morpipe.taggers.fast.training.teaching.encoder import EncoderSetup, rebuilt
from morpipe.taggers.fast.training.teaching.encoder_network import EncoderNetwork
from morpipe.taggers.fast.training.teaching.teacher import TeacherModel

_FORMAT = "morpipe teacher, version 1"


class _TeacherHeader(msgspec.Struct):
    encoder: EncoderSetup
    learnt: ModelInventory  # with the tags of related treebanks
    given: ModelInventory


def save_teacher(teacher: TeacherModel, path: AnyPath) -> None:
    network = teacher.network
    header = _TeacherHeader(network.setup, network.inventory, teacher.inventory)
    weights = {name: values.detach().half().cpu() for name, values in network.named_parameters()}
    metadata = {_FORMAT: msgspec.json.encode(header).decode()}
    replace_file(path, safetensors.torch.save(weights, metadata))


def load_teacher(path: AnyPath, device: str) -> TeacherModel:
    open(path, "rb").close()  # safetensors has no plain words for a missing file or a folder
    note_input(path, fspath(path))
    try:
        with safe_open(fspath(path), "pt") as file:
            header = msgspec.json.decode((file.metadata() or {})[_FORMAT], type=_TeacherHeader)
            network = EncoderNetwork(rebuilt(header.encoder), header.learnt)
            for name, values in network.named_parameters():
                values.detach().copy_(file.get_tensor(name))
    except (SafetensorError, msgspec.DecodeError, LookupError, RuntimeError, ValueError):
        problem = "not a teacher that this version of morpipe reads, or a damaged one"
        raise MorpipeError(problem, "learn-teacher makes them", place=fspath(path)) from None
    return TeacherModel(network.to(device), header.given)
