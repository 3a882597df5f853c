import pytest
from marisa_trie import Trie

from morpipe.languages.lexicon import FormLexicon, FormReading, lexicon_of, write_lexicon
from morpipe.stream.errors import MorpipeError

ENTRIES = [
    ("saw", FormReading("VERB", "see", "Tense=Past|VerbForm=Fin")),
    ("saw", FormReading("VERB", "saw", "Tense=Pres")),
    ("saw", FormReading("NOUN", "saw")),
    ("sawing", FormReading("VERB", "saw")),
    ("été", FormReading("VERB", "être")),
]


@pytest.fixture
def lexicon(tmp_path):
    write_lexicon(tmp_path / "small.marisa", ENTRIES)
    return FormLexicon(tmp_path / "small.marisa")


def test_readings_keep_their_order_in_any_letter_case(lexicon):
    assert lexicon.readings("SAW") == tuple(reading for _, reading in ENTRIES[:3])


@pytest.mark.parametrize("form", ["", "sa", "saw\t00", "\ud800"])
def test_other_forms_have_no_readings(lexicon, form):
    assert lexicon.readings(form) == ()


@pytest.mark.parametrize(
    ("form", "upos", "feats", "guess", "lemma"),
    [
        ("saw", "VERB", "VerbForm=Inf", "see", "saw"),
        ("saw", "VERB", "Tense=Past|VerbForm=Fin", "saw", "see"),
        ("saw", "VERB", "", "saw", "saw"),
        ("saw", "VERB", "", "sa", "see"),
        ("Saw", "PROPN", "", "Saw", "Saw"),
        ("été", "AUX", "", "éter", "être"),
        ("blicked", "VERB", "", "blick", "blick"),
    ],
)
def test_the_lemma_is_one_that_is_allowed(lexicon, form, upos, feats, guess, lemma):
    word = {"id": 1, "form": form, "lemma": guess, "upos": upos, "feats": feats}
    lexicon.settle_lemmas([word])
    assert word["lemma"] == lemma


def test_another_trie_is_refused(tmp_path):
    Trie(["saw"]).save(str(tmp_path / "other.marisa"))
    with pytest.raises(MorpipeError, match="not a lexicon"):
        FormLexicon(tmp_path / "other.marisa")


def test_most_languages_have_none():
    assert lexicon_of("dan") is None
