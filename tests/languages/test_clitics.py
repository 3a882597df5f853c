from random import Random

import pytest

from morpipe.languages.parts.tagging import tagging_of

# The word, the model's cut, and the right one.
CASES = {
    "spa": [
        ("dámelo", "dámelo", "dá me lo"),
        ("damelo", "damel o", "da me lo"),
        ("Siéntate", "Siéntate", "Siénta te"),
        ("comiéndoselas", "comiéndose las", "comiéndo se las"),
        ("vámonos", "vámonos", "vámo nos"),
        ("vete", "vete", "ve te"),
        ("caramelo", "cara me lo", "caramelo"),
        ("tomate", "tomate", "tomate"),
        ("tomate", "toma te", "toma te"),
        ("Daniela", "Danie la", "Daniela"),
        ("chufletearlo", "chufletear lo", "chufletear lo"),
        ("del", "de el", "de el"),
        ("a_ver", "a _ver", "a_ver"),
    ],
    "ita": [
        ("dammelo", "dammelo", "da me lo"),
        ("portaglieli", "portaglie li", "porta glie li"),
        ("mangiarlo", "mangiarlo", "mangiar lo"),
        ("eccolo", "eccolo", "ecco lo"),
        ("cavallo", "caval lo", "cavallo"),
        ("agli", "a gli", "a gli"),
        ("nell'acqua", "in l' acqua", "in l' acqua"),
        ("cos'è", "cos'è", "cos' è"),
        ("po'", "po'", "po'"),
    ],
    "fra": [
        ("qu'est-ce", "qu' est-ce", "qu' est -ce"),
        ("donne-le-moi", "donne-le-moi", "donne -le -moi"),
        ("va-t-il", "va-t-il", "va -t-il"),
        ("l’eau", "l’eau", "l’ eau"),
        ("aujourd'hui", "aujourd' hui", "aujourd'hui"),
        ("là-bas", "là -bas", "là-bas"),
        ("au", "à le", "à le"),
    ],
}


@pytest.mark.parametrize(
    ("lang", "word", "cut", "right"), [(lang, *case) for lang in CASES for case in CASES[lang]]
)
def test_the_lexicon_settles_a_cut(lang, word, cut, right):
    assert tagging_of(lang).recut(word, cut.split()) == right.split()


@pytest.mark.parametrize("lang", CASES)
def test_no_piece_is_empty(lang):
    random, recut = Random(0), tagging_of(lang).recut
    parts = ["l'", "-", "'", "da", "m", "me", "lo", "-moi", "İ", "ecco", "_", "é"]
    for _ in range(2000):
        word = "".join(random.choices(parts, k=random.randint(1, 5)))
        assert all(pieces := recut(word, [word])) and pieces


def test_other_languages_are_left_to_their_models():
    assert tagging_of("deu").recut is None


@pytest.mark.parametrize(
    ("cut", "words"),
    [("good bye", "goodbye"), ("Rosi ta", "Rosita"), ("can not", "can not"), ("he 's", "he 's")],
)
def test_only_a_clitic_comes_off_an_english_word(cut, words):
    assert tagging_of("eng").recut(cut.replace(" ", ""), cut.split()) == words.split()
