"""Many words at once get the pieces of one word at a time."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.subword.boundary_guesser import BoundaryGuesser, learn_weights
from morpipe.subword.codes import END_MARKED, UNMARKED
from morpipe.subword.learning import sutra
from morpipe.subword.learning.merge_learner import learn_bpe_codes
from morpipe.subword.splitter import SubwordSplitter

UNITS = ["a", "a", "b", "क", "कि", "किं", "क्", "क्\u200d", "e\u0301", "\u095c", "𐐨"]
WORD = st.lists(st.sampled_from(UNITS), min_size=1, max_size=9).map("".join)
WORDS = st.lists(WORD, min_size=1, max_size=12)


def check(codes, words):
    splitter = SubwordSplitter(codes)
    words = (words * 500)[:500]  # fewer are not cut in bulk
    pieces = {word: "| ".join(splitter.split(word)) for word in set(words)}
    assert splitter.cut_in_bulk(words, "| ") == [pieces[word] for word in words]


@settings(max_examples=30)
@given(WORDS, WORDS, st.sampled_from(["opennmt", "subword-nmt"]), st.integers(0, 30))
def test_bpe(seen, unseen, ties, size):
    check(learn_bpe_codes(dict.fromkeys(seen, 2), size, ties=ties), [*seen, *unseen, "zकी"])


@pytest.mark.parametrize(("markers", "guesses"), [*product([UNMARKED, END_MARKED], [True, False])])
def test_sutra(markers, guesses):
    random = Random(0)
    words = ["".join(random.choices(UNITS, k=random.choice([1, 2, 4, 15]))) for _ in range(500)]
    lexicon = {word: tuple(random.sample(range(1, 9), 3)) for word in words[:250]}
    guesser = BoundaryGuesser(learn_weights(lexicon) if guesses else {}, lexicon)
    size = sutra.CodesSize(100, "merges")
    codes = sutra.learn_blocking(dict.fromkeys(words, 2), guesser, size, markers=markers)
    check(codes, words)
    check(replace(codes, segmenter=None), words)
