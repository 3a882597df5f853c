import pytest

from morpipe.subword.learning.morphs import align
from morpipe.subword.learning.segment_scores import SegmentScorer

GOLD = [align(m.replace("+", ""), m.split("+")) for m in ("un+kind+ly", "cat+s", "dog")]


def test_an_example_worked_by_hand():
    cuts = {"unkindly": ["un", "ki", "n", "dly"], "cats": ["cat", "s"]}
    scorer = SegmentScorer(GOLD, text={"cats": 3, "dog": 1, "!": 50})
    scores = scorer.score(lambda word: cuts.get(word, [word]))
    assert scores[:6] == pytest.approx((2 / 4, 2 / 3, 4 / 7, 2 / 3, 7 / 3, 7 / 4))


@pytest.mark.parametrize("seed", range(20))
def test_a_typing_error_always_changes_a_whole_word_and_never_the_letters_of_its_root(seed):
    scorer = SegmentScorer([*GOLD, align("a", ["a"])], seed=seed)
    whole, letters = scorer.score(lambda word: [word]), scorer.score(list)
    assert (whole.jaccard, whole.root_distance) == (0, 1)
    assert letters.root_distance == 0
    assert letters.jaccard > 0.4


def test_nothing_wanted_and_nothing_offered_is_perfect():
    scores = SegmentScorer(GOLD[2:]).score(lambda word: [word])
    assert (scores.f1, scores.text_fertility, scores.root_distance) == (1, None, None)


def test_cuts_inside_aksharas_cap_recall():
    gold = [align("किताबें", ["किताब", "ें"]), align("घरवाला", ["घर", "वाला"])]
    assert SegmentScorer(gold).recall_ceiling() == 0.5
