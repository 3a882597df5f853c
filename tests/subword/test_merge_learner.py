import gc
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.subword.codes import EdgeMarkers
from morpipe.subword.learning.merge_learner import MergeSchedule, learn_bpe_codes, learn_merges
from morpipe.subword.learning.pairs import CountedWord


def rescanning_learner(words, schedule, ties="opennmt", min_frequency=2):
    """Count everything again at every step. A piece is its text, and whether a morph starts."""
    words = [([(s, at in cuts) for at, s in enumerate(symbols)], n) for symbols, n, cuts in words]
    merges = []
    for step in range(schedule.steps):
        seen, crossed = Counter(), Counter()
        for pieces, n in words:
            for (left, _), (right, starts_morph) in pairwise(pieces):
                seen[left, right] += n
                crossed[left, right] += n * starts_morph
        scores = {
            pair: (f * (1 - crossed[pair] / f) ** schedule.gamma(step), f)
            for pair, f in sorted(seen.items(), reverse=ties == "subword-nmt")
            if f >= min_frequency
        }
        if not scores:
            break
        merges.append(best := max(scores, key=scores.get))
        for pieces, _ in words:
            for at, (text, starts_morph) in enumerate(pieces):
                if at + 1 < len(pieces) and (text, pieces[at + 1][0]) == best:
                    pieces[at] = text + pieces.pop(at + 1)[0], starts_morph
    return merges


@st.composite
def words(draw):
    # `ab` is both a start symbol and the result of a merge, so pairs can come back.
    symbols = draw(st.lists(st.sampled_from(["a", "a", "b", "c", "ab"]), min_size=1, max_size=9))
    cuts = draw(st.sets(st.integers(0, len(symbols) - 1), max_size=3))
    return CountedWord(symbols, draw(st.integers(1, 5)), sorted(cuts))


gammas = st.sampled_from([0, 0.5, 1, 4])


@given(
    st.lists(words(), max_size=12),
    st.builds(MergeSchedule, st.integers(1, 30), gammas, gammas),
    st.sampled_from(["opennmt", "subword-nmt"]),
    st.integers(1, 3),
)
def test_the_learner_equals_a_full_rescan(vocabulary, schedule, ties, least):
    learned = list(learn_merges(vocabulary, schedule, ties=ties, min_frequency=least))
    assert learned == rescanning_learner(vocabulary, schedule, ties, least)


@pytest.mark.parametrize("schedule", [MergeSchedule(400, 4, 0), MergeSchedule(300, 0.5, 3)])
def test_it_still_does_over_several_blocks_of_steps(schedule):
    random = Random(1)
    vocabulary = [
        CountedWord(
            random.choices("abcde", k=8), 1 + 40 // random.randint(1, 40), [random.randrange(1, 8)]
        )
        for _ in range(250)
    ]
    learned = list(learn_merges(vocabulary, schedule))
    assert len(learned) == schedule.steps
    assert learned == rescanning_learner(vocabulary, schedule)


def test_the_penalty_holds_a_merge_back_until_gamma_falls():
    vocabulary = [CountedWord("ab", 9, [1]), CountedWord("cd", 3), CountedWord("ef", 2)]
    assert list(learn_merges(vocabulary, MergeSchedule(2, 4, 0))) == [("c", "d"), ("a", "b")]
    assert list(learn_merges(vocabulary, MergeSchedule(2, 4, 4))) == [("c", "d"), ("e", "f")]
    assert list(learn_merges(vocabulary, MergeSchedule(1, 4, 0))) == [("c", "d")]


def test_each_tie_rule_picks_its_own_first_merge():
    counts = {"ab": 2, "yz": 2}
    assert learn_bpe_codes(counts, 1).merges == [("a", "b</w>")]
    assert learn_bpe_codes(counts, 1, ties="subword-nmt").merges == [("y", "z</w>")]
    assert learn_bpe_codes(counts, 1, markers=EdgeMarkers("both", glued=False)).merges == [
        ("<w>", "a")
    ]


def test_only_subword_nmt_parts_a_mark_from_its_letter():
    assert learn_bpe_codes({"कार": 2}, 1).merges == [("का", "र</w>")]
    assert learn_bpe_codes({"कार": 2}, 1, ties="subword-nmt").merges == [("ा", "र</w>")]


def test_the_garbage_collector_is_left_on():
    learn_bpe_codes({"ab": 2}, 5)
    assert gc.isenabled()
