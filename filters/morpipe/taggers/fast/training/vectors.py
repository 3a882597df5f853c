"""Pretrained word-piece vectors, taken from the input layer of a BERT-like encoder."""

from collections import Counter
from collections.abc import Set
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import read_lines
from morpipe.taggers.fast.model_format import VECTOR_UNIT
from morpipe.taggers.fast.word_spelling import fold, plain, word_pieces

_WIDTH = 384
_MOST_PIECES = 30_000
_REMEDY = "--vectors takes the folder of a BERT-like model, with vocab.txt and model.safetensors"


def read_vectors(folder: Path, forms: Set[str]) -> tuple[list[str], Tensor]:
    """The pieces in the alphabet of these words, and their principal components as bytes."""
    vocabulary, weights = folder / "vocab.txt", folder / "model.safetensors"
    for path in (vocabulary, weights):
        if not path.is_file():
            raise MorpipeError(f"no {path.name} here", _REMEDY, place=str(folder))
    pieces = [line for _, line in read_lines([vocabulary])]
    table = _input_layer(weights)
    text = "".join(forms)
    alphabet = {*plain(text), *fold(text)}
    rows = [
        row
        for row, piece in enumerate(pieces[: len(table)])
        if alphabet >= set(piece.removeprefix("##")) and not piece.startswith("[unused")
    ]
    if len(rows) > _MOST_PIECES:
        rows = _needed(rows, pieces, forms)
    if len(rows) < 2:
        raise MorpipeError("these vectors are for another script", place=str(folder))
    return [pieces[row] for row in rows], _compressed(table[rows].float())


def _needed(rows: list[int], pieces: list[str], forms: Set[str]) -> list[int]:
    """Of a multilingual model's pieces, the letters and those that most of these words have."""
    usable = {pieces[row]: row for row in rows}
    spell = plain if "The" in usable else fold
    uses = Counter(row for form in sorted(forms) for row in word_pieces(spell(form), usable))
    letters = (row for piece, row in usable.items() if len(piece.removeprefix("##")) == 1)
    marker = [usable["The"]] if "The" in usable else []  # tells the speller that case counts
    return sorted({*letters, *marker, *dict(uses.most_common(_MOST_PIECES // 2))})


def _input_layer(path: Path) -> Tensor:
    try:
        with safe_open(path, "pt") as file:
            names = [name for name in list(file.keys()) if name.endswith("word_embeddings.weight")]
            if not names:
                raise MorpipeError("no word embeddings in it", _REMEDY, place=str(path))
            table: Tensor = file.get_tensor(names[0])
            return table
    except SafetensorError as error:
        raise MorpipeError(f"cannot be read ({error})", _REMEDY, place=str(path)) from None


def _compressed(table: Tensor) -> Tensor:
    table = torch.nn.functional.normalize(table - table.mean(0))
    _, axes = torch.linalg.eigh(table.T @ table)
    table = table @ axes[:, -_WIDTH:]
    table /= table.std(0).clamp(min=1e-6).sqrt()  # half-way to equal variances, to fit in bytes
    return (table * (VECTOR_UNIT * 0.7 / table.std())).round().clamp(-127, 127).to(torch.int8)
