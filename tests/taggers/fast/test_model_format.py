import json
from pathlib import Path

import pytest
import safetensors.torch
import torch
from safetensors import safe_open

from morpipe.stream.errors import MorpipeError
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.model_format import fingerprint, model_bytes, read_model
from morpipe.taggers.fast.training.model_file import load_model, save_model

RELEASED = Path(__file__).parents[2] / "released" / "fast-tagger-1.safetensors"
DAMAGED = "not a model for fast-tag, or a damaged one; learn-tagger makes them"


def test_a_model_of_the_first_release_gives_the_same_analysis(analyse):
    ud = analyse("il parle des lapins .", "--lang=fr", "--model", RELEASED)
    assert [
        [word.get(key) for key in ("form", "lemma", "upos", "feats", "head", "deprel")]
        for word in ud
    ] == [
        ["il", "il", "PRON", None, 2, "nsubj"],
        ["parle", "parler", "VERB", "Mood=Ind", 0, "root"],
        ["de", "de", "ADP", None, 5, "case"],
        ["les", "le", "DET", None, 5, "det"],
        ["lapins", "lapin", "NOUN", "Number=Plur", 2, "obl:arg"],
        [".", ".", "PUNCT", None, 2, "punct"],
    ]


def test_loading_and_saving_changes_nothing(tmp_path):
    save_model(load_model(RELEASED), tmp_path / "copy")
    (inventory, weights), (old_inventory, old_weights) = map(
        read_model, (tmp_path / "copy", RELEASED)
    )
    assert inventory == old_inventory
    assert all((weights[name] == array).all() for name, array in old_weights.items())


def test_the_bundled_model_is_under_25_mb():
    assert bundled_model("eng").stat().st_size < 25_000_000


def rewritten(path, version="1", drop="", **changes):
    with safe_open(RELEASED, "pt") as file:
        [(key, inventory)] = file.metadata().items()
    header = {key.removesuffix("1") + version: json.dumps(json.loads(inventory) | changes)}
    tensors = safetensors.torch.load_file(RELEASED)
    tensors.pop(drop, None)
    safetensors.torch.save_file(tensors, path, header)


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda path: None, "No such file or directory"),
        (Path.mkdir, "Is a directory"),
        (Path.touch, DAMAGED),
        (lambda path: path.write_bytes(RELEASED.read_bytes()[:-100]), DAMAGED),
        (lambda path: torch.save({"weights": torch.ones(2)}, path), DAMAGED),
        (lambda path: safetensors.torch.save_file({"weights": torch.ones(2)}, path), DAMAGED),
        (lambda path: rewritten(path, drop="tag.bias"), DAMAGED),
        (lambda path: rewritten(path, tags=[]), DAMAGED),
        (lambda path: rewritten(path, relations=["root", "dep"]), DAMAGED),
        (lambda path: rewritten(path, pieces=["a"]), DAMAGED),
        (lambda path: rewritten(path, productive_splits=[99]), DAMAGED),
        (
            lambda path: rewritten(path, version="2"),
            "the model is in version 2 of the format, not 1; upgrade morpipe",
        ),
    ],
)
def test_a_file_that_is_no_model_is_named(run, tmp_path, make, problem):
    make(path := tmp_path / "model")
    result = run("fast-tag", "--lang=fr", "--model", path, stdin="oh !")
    assert (result.status, result.out, result.err) == (3, "", f"fast-tag: {path}: {problem}\n")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(b"NOUN", b"VERB", 1),
    ],
)
def test_a_model_that_has_changed_since_it_was_written_is_refused(tmp_path, damage):
    (path := tmp_path / "model").write_bytes(data := model_bytes(*read_model(RELEASED)))
    assert model_bytes(*read_model(path)) == data
    assert fingerprint(path).encode() in data[:200]
    path.write_bytes(damage(data))
    with pytest.raises(MorpipeError, match="or a damaged one"):
        read_model(path)
