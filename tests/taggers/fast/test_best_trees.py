from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from morpipe.taggers.fast.best_trees import best_relations, best_tree, broken_sentences


def is_tree(heads):
    def top(word):
        for _ in heads:
            word = heads[word]
        return word

    roots = [word for word, head in enumerate(heads) if word == head]
    return len(roots) == 1 and all(top(word) == roots[0] for word in range(len(heads)))


def worth(scores, heads):
    return sum(scores[word, head] for word, head in enumerate(heads))


def squares(size):
    cells = st.lists(st.integers(-9, 9), min_size=size * size, max_size=size * size)
    return cells.map(lambda values: np.array(values, np.float32).reshape(size, size))


@given(st.integers(1, 5).flatmap(squares))
def test_the_best_tree_is_as_good_as_the_best_of_all_trees(scores):
    trees = filter(is_tree, product(range(len(scores)), repeat=len(scores)))
    found = best_tree(scores)
    assert is_tree(found)
    assert worth(scores, found) == max(worth(scores, tree) for tree in trees)


def test_the_longest_utterance_gets_a_tree():
    assert is_tree(best_tree(np.random.default_rng(0).normal(size=(1000, 1000))))


def any_heads(size):
    return st.lists(st.integers(0, size - 1), min_size=size, max_size=size)


@given(st.lists(st.integers(1, 6).flatmap(any_heads), min_size=1, max_size=5))
def test_broken_sentences_are_those_that_are_not_trees(sentences):
    starts = np.cumsum([0, *map(len, sentences[:-1])])
    heads = np.concatenate([start + own for start, own in zip(starts, sentences, strict=True)])
    broken = broken_sentences(heads, starts, max(map(len, sentences)))
    assert broken.tolist() == [n for n, own in enumerate(sentences) if not is_tree(own)]


def test_a_long_chain_is_not_broken():
    chain = np.array([0, *range(32)])
    assert not len(broken_sentences(chain, np.array([0]), len(chain)))


def test_a_head_keeps_only_its_surest_subject():
    relations = ["nsubj", "csubj", "nsubj:outer", "obj", "dislocated"]
    rows = [
        (2, [9, 0, 8, 0, 7], "dislocated"),
        (2, [0, 5, 0, 1, 0], "csubj"),
        (2, [9, 0, 0, 0, 0], "nsubj"),  # the root, whose relation is not used
        (2, [0, 0, 9, 0, 0], "nsubj:outer"),
        (2, [3, 0, 0, 2, 0], "obj"),
        (4, [1, 0, 0, 0, 0], "nsubj"),
    ]
    heads, scores, expected = zip(*rows, strict=True)
    best = best_relations(np.array(scores, "f4"), np.array(heads), relations)
    assert tuple(relations[column] for column in best) == expected
