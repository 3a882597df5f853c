"""Spelling, lemma edits and word splits: the parts that need no network."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.taggers.fast.token_splits import WHOLE, SplitRule
from morpipe.taggers.fast.training.lemma_rules import edit_between
from morpipe.taggers.fast.training.split_rules import learn_splits, readings
from morpipe.taggers.fast.word_spelling import FEATURES_PER_WORD, features, fold, shape, word_pieces

words = st.text("abAB'é", min_size=1, max_size=6)


@given(words, words)
def test_an_edit_leads_from_the_form_to_its_lemma(form, lemma):
    assert edit_between(form, lemma).apply(form) == lemma


@pytest.mark.parametrize(
    ("form", "lemma", "other", "expected"),
    [
        ("Tried", "try", "fried", "fry"),
        ("gemacht", "machen", "gesagt", "sagen"),
        ("Smiths", "Smith", "McCoys", "McCoy"),
        ("tried", "try", "walked", None),
        ("cats", "cat", "s", None),
    ],
)
def test_an_edit_serves_other_words_that_it_fits(form, lemma, other, expected):
    assert edit_between(form, lemma).apply(other) == expected


@given(words.map(fold), st.lists(words.map(fold), min_size=2, max_size=3))
def test_every_reading_gives_the_words_back(token, parts):
    assert all(rule.apply(token) == parts for rule in readings(token, parts))


def test_words_that_spell_their_token_keep_its_letters():
    assert SplitRule(end="n't", after=("n't",)).apply("DON’T") == ["DO", "N’T"]
    assert SplitRule("au", ("à", "le")).apply("Au") == ["à", "le"]


def test_only_a_rule_that_is_common_where_it_fits_is_tried_on_new_tokens():
    stems = ["it", "he", "she", "that", "what"]
    cuts = [(f"{stem}'s", (stem, "'s")) for stem in stems]
    cuts += [(f"{stem}a", (stem, "a")) for stem in stems]
    cuts += [(f"{n}a", (f"{n}a",)) for n in range(50)]
    table = learn_splits(cuts, [])
    assert table.productive == [SplitRule(end="'s", after=("'s",))]
    assert table.familiar["whata"] == [SplitRule(end="a", after=("a",))]


def test_a_slip_of_the_annotators_is_not_a_choice():
    table = learn_splits([("its", ("its",))] * 50 + [("its", ("it", "s"))], [])
    assert table.familiar["its"] == [WHOLE]


def test_features():
    assert shape("McDonald's") == "XxXx"
    assert features("Don’t") == features("Don't")
    assert len(features("a")) == FEATURES_PER_WORD


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("doggie", ["dog", "##gie"]),
        ("hot_dog", ["hot", "dog"]),
        ("dog's", ["dog", "'", "s"]),
        ("dogxgie", ["dog", "##gie"]),
        ("小狗", ["小", "狗"]),
        ("zzz", []),
    ],
)
def test_word_pieces(word, expected):
    pieces = ["do", "dog", "##g", "##gie", "hot", "'", "s", "小", "狗"]
    rows = word_pieces(word, {piece: row for row, piece in enumerate(pieces)})
    assert [pieces[row] for row in rows] == expected
