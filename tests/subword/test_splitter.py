import pickle
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.subword.boundary_guesser import BoundaryGuesser
from morpipe.subword.codes import END_MARKED, MODES, UNMARKED, EdgeMarkers, MergeCodes
from morpipe.subword.learning.merge_learner import learn_bpe_codes
from morpipe.subword.merging import PairMerger
from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import starts_with_mark

ALL_MARKERS = [END_MARKED, *(EdgeMarkers(mode, glued=False) for mode in MODES)]


def splitter(merges, markers=UNMARKED, **settings):
    return SubwordSplitter(
        MergeCodes([tuple(m.split()) for m in merges.split(",")], markers, **settings)
    )


def naive_merge(symbols, merges):
    while found := [(merges.index(p), at) for at, p in enumerate(pairwise(symbols)) if p in merges]:
        at = min(found)[1]
        symbols = [*symbols[:at], symbols[at] + symbols[at + 1], *symbols[at + 2 :]]
    return symbols


short = st.text("ab", min_size=1, max_size=3)


@given(st.text("ab", min_size=1, max_size=30), st.lists(st.tuples(short, short), max_size=15))
def test_both_ways_of_merging_equal_the_naive_one(word, merges):
    merger, expected = PairMerger(merges), naive_merge(list(word), merges)
    assert merger.merge(list(word)) == expected
    assert merger.merge_by_heap(list(word)) == expected


def test_a_long_word():
    assert splitter("a a,aa aa").split("a" * 40_001) == ["aaaa"] * 10_000 + ["a"]


def test_ranks_are_looked_up_by_pair():
    assert splitter("b c,ab c").split("abcd") == ["a", "bc", "d"]


def test_codes_learned_on_code_points_work_without_parting_marks():
    assert splitter("ा र,क ार,ब े").split("कारबें") == ["कार", "बें"]


@pytest.mark.parametrize(
    ("mode", "pieces"),
    [("none", "a a a"), ("prefix", "aa a"), ("suffix", "a aa"), ("both", "aa a")],
)
def test_modes(mode, pieces):
    codes = splitter("[ a,[a a,a ],a a]", EdgeMarkers(mode, "[", "]", glued=False))
    assert codes.split("aaa") == pieces.split()


def test_case_insensitive_codes_cut_the_original():
    assert splitter("i z,m i,mi r", case_insensitive=True).split("İzMIR") == ["İz", "MIR"]
    assert splitter("i z").split("Iz") == ["I", "z"]


def test_dropout_follows_its_seed():
    split = splitter("l o,lo w,e r,low er").split

    def sample(seed):
        random = Random(seed)
        return [" ".join(split("lower", dropout=0.3, random=random)) for _ in range(60)]

    assert sample(1) == sample(1) != sample(2)
    assert {"lower", "low er", "l o w er"} <= set(sample(1))
    assert split("lower", dropout=1) == list("lower")


@pytest.mark.parametrize("markers", ALL_MARKERS)
def test_pieces_outside_the_vocabulary_are_unmerged(markers):
    codes = learn_bpe_codes({"abcd": 2, "abx": 3, "xcd": 3}, 20, markers=markers)
    split = SubwordSplitter(replace(codes, case_insensitive=True)).split
    known = {("Ab", True, False), ("cd", False, True)}
    assert split("Abcd") == ["Abcd"]
    assert split("Abcd", known=lambda *piece: piece in known) == ["Ab", "cd"]
    assert split("Abcd", known=lambda *_: False) == list("Abcd")


def test_no_merge_crosses_a_boundary_that_travels_with_the_codes():
    segmenter = BoundaryGuesser({"|s$": 5}, {"bus": (), "odd": (7, 1, 1)})
    split = splitter("u s,b us,d d", units="aksharas", segmenter=segmenter).split
    assert [split(word) for word in ("bus", "us", "odd")] == [["bus"], ["u", "s"], ["o", "dd"]]


def test_the_bottleneck_joins_the_root_of_a_word_of_over_three_pieces():
    split = splitter("d s", roots={"uabcdst": (1, 5), "uab": (1, 3)}).split
    assert split("uabcdst") == ["u", "abcds", "t"]
    assert split("uab") == ["u", "a", "b"]


awkward = st.lists(st.sampled_from([*"aAİकिर्\u200d ", "</w>", "<w>", "％0020"]), min_size=1).map(
    "".join
)


@given(
    awkward, st.sampled_from(ALL_MARKERS), st.sampled_from(["opennmt", "subword-nmt"]), st.data()
)
def test_pieces_spell_any_word(word, markers, ties, data):
    codes = learn_bpe_codes({word: 2}, data.draw(st.integers(1, 20)), markers=markers, ties=ties)
    split = SubwordSplitter(replace(codes, case_insensitive=data.draw(st.booleans()))).split
    for options in {}, {"dropout": 0.5, "random": Random(0)}, {"known": lambda p, *_: len(p) < 3}:
        pieces = split(word, **options)
        assert "".join(pieces) == word
        assert all(pieces)
        assert not any(map(starts_with_mark, pieces[1:]))


def test_a_splitter_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(splitter("a b"))).split("abc") == ["ab", "c"]
