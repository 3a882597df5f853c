from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.languages.parts.tagging import tagging_of
from morpipe.taggers.stanza.held_tokens import held_to, held_to_clitics

CLITICS = tagging_of("eng").stanza.clitics


def guessed(text):
    """`a|b*` is two tokens, the second flagged for expansion."""
    return [(token[:-1], True) if token.endswith("*") else token for token in text.split("|")]


def shown(tokens):
    return "|".join(token.text + "*" * token.expand for token in tokens)


@pytest.mark.parametrize(
    ("words", "guesses", "held"),
    [
        ("l'eau jusqu'au", "l'|eau|jusqu'|au*", "l'|eau|jusqu'|au*"),
        ("aujourd'hui", "aujourd'hui", "aujourd'hui"),
        ("dis-moi", "dis|-moi", "dis|-moi"),
        ("arc-en-ciel", "arc|-|en|-|ciel", "arc-en-ciel"),
        ("geht's", "geht|'s", "geht|'s"),
        ("l'eau", "l|'|eau", "l'|eau"),
        ("va del mar", "va del*|m|ar", "va|del*|mar"),
        ("del mar", "del mar", "del|mar"),
    ],
)
def test_words_are_cut_only_at_seams(words, guesses, held):
    assert shown(held_to(words.split(), guessed(guesses), set())) == held


def test_a_marked_word_stays_whole():
    assert shown(held_to(["l'au", "du"], guessed("l'|au*|du*"), {0})) == "l'au|du*"
    assert shown(held_to_clitics(["it's"], guessed("it's*"), {0}, CLITICS, bool)) == "it's"


@pytest.mark.parametrize(
    ("words", "guesses", "held"),
    [
        ("Zorblat's o'clock", "Zorblat|'s|o'|clock", "Zorblat's*|o'clock"),
        ("gonna banana", "gonna*|banana*", "gonna*|banana"),
        ("twins' 'em", "twins'*|'em*", "twins'*|'em"),
    ],
)
def test_english_trusts_the_apostrophe_over_the_tokenizer(words, guesses, held):
    tokens = held_to_clitics(
        words.split(), guessed(guesses), set(), CLITICS, {"gonna"}.__contains__
    )
    assert shown(tokens) == held


@given(st.lists(st.text("aé好'-", min_size=1), min_size=1), st.sets(st.integers(1, 30)))
def test_any_guesses_give_tokens_that_spell_each_word(words, cuts):
    text = " ".join(words)
    pieces = [text[a:b].strip() for a, b in pairwise([0, *sorted(cuts), None])]
    tokens = list(held_to(words, [piece for piece in pieces if piece], set()))
    spelled = ["".join(t.text for t in tokens if t.word == at) for at in range(len(words))]
    assert spelled == words
    assert all(token.text for token in tokens)
