import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.stream.errors import MorpipeError
from morpipe.subword.boundary_guesser import BoundaryGuesser
from morpipe.subword.codes import END_MARKED
from morpipe.subword.learning import sutra
from morpipe.subword.learning.merge_learner import MergeSchedule, learn_merges
from morpipe.subword.learning.morphs import align
from morpipe.subword.learning.pairs import CountedWord
from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import aksharas, inner_cuts

SIZE = sutra.CodesSize(40, "merges")


@pytest.fixture(scope="module")
def segmenter(lexicon):
    return sutra.make_segmenter(lexicon)


@pytest.fixture(scope="module")
def models(counts, segmenter):
    return [
        learn(counts, segmenter, SIZE) for learn in (sutra.learn_penalizing, sutra.learn_blocking)
    ]


def test_without_a_penalty_or_without_boundaries_it_is_akshara_bpe(counts, segmenter, models):
    words = [CountedWord(END_MARKED.mark(aksharas(word)), count) for word, count in counts.items()]
    plain = list(learn_merges(words, MergeSchedule(40)))
    assert sutra.learn_penalizing(counts, segmenter, SIZE, gamma_start=0).merges == plain
    assert sutra.learn_penalizing(counts, BoundaryGuesser(), SIZE).merges == plain
    assert models[0].merges != plain


def test_the_size_counts_the_start_symbols():
    counts = {"abc": 2, "abd": 2}
    codes = sutra.learn_penalizing(counts, BoundaryGuesser(), sutra.CodesSize(6))
    assert (len(codes.merges), codes.notes["entries"]) == (2, "6")
    with pytest.raises(MorpipeError, match="starts as 4 symbols, which fill 4 entries"):
        sutra.learn_penalizing(counts, BoundaryGuesser(), sutra.CodesSize(4))


def test_the_segmenter_cuts_words_that_it_never_saw(segmenter):
    found = [segmenter.boundaries(aksharas(word)) for word in ("नदीमध्ये", "शेतापासून", "आकाशा")]
    assert found == [(2,), (2,), ()]


def test_a_lexicon_without_cuts_teaches_none():
    segmenter = sutra.make_segmenter([align("cat", ["cat"])])
    assert segmenter.boundaries("horses") == ()


def test_the_lexicon_outranks_an_outside_segmenter_which_outranks_ours(lexicon):
    outside = [align("घराला", ["घ", "राला"]), align("नदीमध्ये", ["न", "दीमध्ये"])]
    segmenter = sutra.make_segmenter(lexicon, outside=outside).compacted()
    assert [segmenter.boundaries(aksharas(entry.word)) for entry in outside] == [(2,), (1,)]
    assert list(segmenter.listed) == ["नदीमध्ये"]


def test_blocking_keeps_every_boundary(lexicon, models):
    split = SubwordSplitter(models[1]).split
    assert all(set(entry.cuts) <= set(inner_cuts(split(entry.word))) for entry in lexicon)
    assert split("दुकानामध्ये") == ["दुकाना", "मध्ये"]


@given(st.lists(st.sampled_from([*"घराल्यिं\u200d\u200cx", "मध्ये", "देशा", "ला"]), min_size=1))
def test_pieces_are_whole_aksharas_and_belong_to_the_vocabulary(models, parts):
    word = "".join(parts)
    for codes in models:
        pieces = SubwordSplitter(codes).split(word)
        vocabulary = {(left + right).removesuffix("</w>") for left, right in codes.merges}
        assert [unit for piece in pieces for unit in aksharas(piece)] == aksharas(word)
        assert set(pieces) <= vocabulary | set(aksharas(word))


def test_the_bottleneck_stores_only_the_roots_that_it_needs():
    codes = sutra.learn_penalizing({"ab": 2}, BoundaryGuesser(), SIZE)
    codes = sutra.with_bottleneck(codes, [align(m + "s", [m, "s"]) for m in ("ox", "horse")])
    assert codes.roots == {"horses": (0, 5)}
    assert SubwordSplitter(codes).split("horses") == ["horse", "s"]


def test_coverage_counts_words_only():
    assert sutra.coverage({"\u095b": 3, "b": 1, "!": 9}, ["ज\u093c"]) == (0.5, 0.75)
