"""The integer network against the plain one that was trained."""

import pytest
import torch

from morpipe.taggers.fast import integers
from morpipe.taggers.fast.predictor import Predictor, Question
from morpipe.taggers.fast.stage import ENGLISH
from morpipe.taggers.fast.training.model_file import load_model
from morpipe.taggers.fast.training.network import Batch
from morpipe.taggers.fast.words import Speller

SENTENCES = [
    "the goat that we saw at the farm ate my hat",
    "shall we put it in the box",
    "where did the red one go",
    "you can have a little juice",
    "big truck",
    "no",
]


@pytest.fixture(scope="module")
def model():
    return load_model(ENGLISH)


@pytest.fixture(params=["kernels", "floats"])
def arithmetic(request, monkeypatch):
    if request.param == "floats":
        monkeypatch.setattr(integers, "has_kernels", lambda device: False)


@torch.no_grad()
def test_integers_come_close_to_floats(model, arithmetic):
    words = " ".join(SENTENCES).split()
    lengths = [len(sentence.split()) for sentence in SENTENCES]
    batch = Batch(torch.arange(len(words)), lengths, torch.tensor([0, 1, 1, 0, 2, 0]))
    spellings = Speller(model.inventory)(words, torch.device("cpu"))
    exact, rough = (
        torch.cat(network(network.embed(spellings), batch), 1)
        for network in (model.network.eval(), integers.in_integers(model.network))
    )
    assert ((exact - rough).norm(dim=1) < 0.1 * exact.norm(dim=1)).all()


def test_scores_are_the_same_to_the_last_bit_in_any_batch(model, arithmetic):
    predictor = Predictor(model)
    questions = [Question(line.split(), line.split(), 0) for line in SENTENCES[::-1] * 7]
    together = predictor.analyse(questions)
    for question, start in zip(questions[: len(SENTENCES)], together.starts, strict=False):
        alone, place = predictor.analyse([question]), slice(start, start + len(question.forms))
        assert torch.equal(alone.scores, together.scores[place])
        assert alone.heads == together.heads[place]
