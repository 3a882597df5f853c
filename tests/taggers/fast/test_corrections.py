"""What a model is taught when it is adapted to a user's sentences."""

import pytest

from morpipe.taggers.fast.training.corrections import adaptation
from morpipe.taggers.fast.training.treebank import read_examples

HE_LOOKS = "il il PRON _ 2 nsubj", "regarde regarder VERB Mood=Ind 0 root"


@pytest.fixture
def adapt(french, tmp_path):
    def adapt(*sentences):
        path = tmp_path / "corrected.conllu"
        path.write_text("".join(sentences), encoding="utf-8")
        return adaptation(read_examples([path]), french, "fra")

    return adapt


def he_looks_at(noun, lemma=None, deprel="obj"):
    return *HE_LOOKS, "le le DET _ 4 det", f"{noun} {lemma or noun} NOUN Number=Sing 2 {deprel}"


def said(example):
    return " ".join(token.form for token in example.tokens)


def test_only_what_the_user_changed_is_repeated(adapt, write_sentence):
    right = write_sentence(*he_looks_at("chat"))
    found = adapt(*[right] * 19, write_sentence(*he_looks_at("chien", deprel="obl")))
    repeated = [example for example in found.examples if "chien" in said(example)]
    assert (found.corrected, found.words) == (1, set())
    assert [example.words[-1]["deprel"] for example in repeated] == ["obl"] * 6


def test_a_word_with_a_new_lemma_is_kept_from_the_lexicon(adapt, write_sentence):
    found = adapt(write_sentence(*he_looks_at("lapin", lemma="lièvre")))
    assert found.words == {"lapin"}
    assert found.examples[0].words[-1]["lemma"] == "lièvre"


def test_no_sentence_is_lost_where_the_lexicon_has_the_model_think_again(adapt, write_sentence):
    """The lexicon knows that *finissons* is no noun, which this small model takes it for."""
    nouns = ["chat", "finissons", "chien", "lapin"]
    found = adapt(*(write_sentence(*he_looks_at(noun)) for noun in nouns))
    assert {said(example) for example in found.examples} == {f"il regarde le {n}" for n in nouns}
