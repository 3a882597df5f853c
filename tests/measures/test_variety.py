from collections import Counter
from math import sqrt
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.measures.variety import WordVariety, vocd


@given(st.lists(st.sampled_from("abcde"), max_size=30), st.integers(1, 8))
def test_moving_average_equals_the_naive_one(tokens, window):
    variety = WordVariety(window)
    for token in tokens:
        variety.add(token)
    ratios = [len(set(tokens[at : at + window])) / window for at in range(len(tokens) - window + 1)]
    assert variety.mattr == (pytest.approx(mean(ratios)) if ratios else None)
    assert variety.types == len(set(tokens))


def test_vocd_is_what_sampling_comes_to():
    random = Random(1)
    tokens = random.choices(range(150), [1 / rank for rank in range(1, 151)], k=400)
    ratios = {
        n: mean(len(set(random.sample(tokens, n))) / n for _ in range(300)) for n in range(35, 51)
    }

    def misfit(d):
        return sum((d / n * (sqrt(1 + 2 * n / d) - 1) - ttr) ** 2 for n, ttr in ratios.items())

    sampled = min((tenths / 10 for tenths in range(10, 1000)), key=misfit)
    assert vocd(Counter(tokens).values()) == pytest.approx(sampled, rel=0.02)


@pytest.mark.parametrize("frequencies", [[], [7] * 7, [1] * 60])
def test_too_few_tokens_or_no_repeats_have_no_d(frequencies):
    assert vocd(frequencies) is None


def test_one_word_over_and_over_has_a_d_near_nothing():
    assert 0 < vocd([50]) < 0.1
