"""The integer network against the plain one that was trained, and against itself."""

from itertools import accumulate, chain

import numpy as np
import pytest

from morpipe.taggers.fast import prediction
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.integer_network import IntegerNetwork
from morpipe.taggers.fast.model_format import read_model
from morpipe.taggers.fast.prediction import SentenceToTag, TagPredictor
from morpipe.taggers.fast.word_rows import RowFinder

SENTENCES = [
    "the goat that we saw at the farm ate my hat",
    "shall we put it in the box",
    "where did the red one go",
    "you can have a little juice",
    "big zorblats",
    "no",
]
WORDS = " ".join(SENTENCES).split()
LENGTHS = np.array([len(sentence.split()) for sentence in SENTENCES])
ENDINGS = np.array([0, 1, 1, 0, 2, 0])
PLACES = np.arange(len(WORDS))
HEADS = (LENGTHS.cumsum() - 1).repeat(LENGTHS)


@pytest.fixture(scope="module")
def model():
    return read_model(bundled_model("eng"))


def integer_scores(inventory, weights):
    network = IntegerNetwork(inventory.shape, weights)
    vectors = network.vectors(list(map(RowFinder(inventory), WORDS)))
    views = network.in_context(network.alone(vectors), PLACES, LENGTHS, ENDINGS)
    yield network.tags(views.tag)
    yield network.lemmas(views.tag, PLACES)
    yield network.relations(views, HEADS)
    yield network.splits(vectors[:30])
    yield from network.arcs(views, LENGTHS)


def float_scores(inventory):
    torch = pytest.importorskip("torch")
    from morpipe.taggers.fast.training.model_file import load_model
    from morpipe.taggers.fast.training.network import SentenceBatch

    network = load_model(bundled_model("eng")).network.eval().requires_grad_(False)
    features, pieces = zip(*map(RowFinder(inventory), WORDS), strict=True)
    offsets = [0, *accumulate(map(len, pieces[:-1]))]
    vectors = network.embed(tuple(map(torch.tensor, (features, [*chain(*pieces)], offsets))))
    batch = SentenceBatch(torch.tensor(PLACES), LENGTHS.tolist(), torch.tensor(ENDINGS))
    views = network(vectors, batch)
    yield network.tags(views)
    yield network.lemmas(views.tag, torch.tensor(PLACES))
    yield network.relations(views, torch.tensor(HEADS - PLACES))
    yield network.splits(vectors, torch.arange(30).view(-1, 3))
    yield from network.arcs(views, batch)


def test_every_score_comes_close_to_the_training_network_s(model):
    for rough, exact in zip(integer_scores(*model), float_scores(model[0]), strict=True):
        assert rough.shape == exact.shape
        assert np.linalg.norm(rough - exact.numpy()) < 0.05 * np.linalg.norm(exact.numpy())


def findings(predictor, lines):
    """All that is found for each line, with probabilities to the last bit."""
    answers = predictor.analyse([SentenceToTag(line.split(), line.split(), 0) for line in lines])
    chances = predictor.confidences(answers, 1), predictor.parse_confidences(answers, 1)
    columns = answers.tags, answers.lemmas, answers.heads, answers.relations, *chances
    rows = list(zip(*columns, strict=True))
    return [
        rows[at : at + len(line.split())] for line, at in zip(lines, answers.starts, strict=True)
    ]


@pytest.mark.parametrize(("threads", "block"), [(1, 2000), (1, 5), (3, 40)])
def test_the_batch_and_the_threads_change_no_bit(model, monkeypatch, threads, block):
    predictor = TagPredictor(*model)
    alone = [findings(predictor, [line])[0] for line in SENTENCES[::-1]]
    monkeypatch.setattr(prediction, "_BLOCK_WORDS", block)
    monkeypatch.setattr(prediction, "_DISTINCT_WORDS", block // 4)
    assert findings(TagPredictor(*model, threads=threads), SENTENCES[::-1] * 7) == alone * 7


def test_forgetting_words_changes_nothing(model, monkeypatch):
    expected = findings(TagPredictor(*model), SENTENCES)
    monkeypatch.setattr(prediction, "_CACHED_WORDS", 3)
    predictor = TagPredictor(*model)
    assert [findings(predictor, [line])[0] for line in SENTENCES] == expected


def test_a_higher_temperature_makes_the_parse_less_sure(model):
    predictor = TagPredictor(*model)
    answers = predictor.analyse([SentenceToTag(WORDS[:11], WORDS[:11], 0)])
    cold, warm = (predictor.parse_confidences(answers, degrees) for degrees in (1, 3))
    assert ((warm > 0) & (warm < cold) & (cold <= 1)).all()
