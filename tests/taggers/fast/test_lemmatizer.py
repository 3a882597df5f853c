import numpy as np
import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.taggers.fast.inventory import ModelInventory, shape_of
from morpipe.taggers.fast.lemma_edits import LemmaEdit
from morpipe.taggers.fast.lemmatizer import Lemmatizer
from morpipe.taggers.fast.training.lemma_rules import read_lemmas

PAST, PLAIN, NOUN = range(3)
LEMMATIZER = Lemmatizer(
    ModelInventory(
        "eng",
        shape_of(1, 32),
        pieces=["smoke"],
        tags=[("VERB", "VBD", ""), ("VERB", "VB", ""), ("NOUN", "NN", "")],
        edits=[LemmaEdit(old_end="ed"), LemmaEdit(old_end="d")],
        lemmas={"1 saw": "saw", "VERB saw": "see", "1 hopes": "hope"},
    )
)


@pytest.mark.parametrize(
    ("form", "tag", "lemma"), [("saw", PLAIN, "saw"), ("Saw", PAST, "see"), ("saw", NOUN, "")]
)
def test_the_treebank_comes_before_the_list(form, tag, lemma):
    assert LEMMATIZER.known(form, tag) == lemma


@pytest.mark.parametrize(
    ("form", "lead", "lemma"),
    [
        ("smoked", 1, "smoke"),
        ("hoped", 1, "hope"),
        ("blicked", 1, "blick"),
        ("hoped", 9, "hop"),
        ("ran", 1, "ran"),
    ],
)
def test_a_real_word_wins_a_close_choice(form, lead, lemma):
    assert LEMMATIZER.guess(form, PAST, np.array([lead, 0], "f4")) == lemma


def test_a_list_as_people_save_it(tmp_path):
    (path := tmp_path / "list").write_text("\ufeff# birds\r\n\r\nGeese\tnoun  goose\r\n", "utf-8")
    assert read_lemmas(path) == {"NOUN geese": "goose"}


@pytest.mark.parametrize("line", ["geese goose", "geese goose NOUN", "geese,NOUN,goose"])
def test_a_bad_line_is_named(tmp_path, line):
    (path := tmp_path / "list").write_text(f"\n{line}\n")
    with pytest.raises(MorpipeError, match=r"list:2: cannot read .* as `geese NOUN goose`"):
        read_lemmas(path)
