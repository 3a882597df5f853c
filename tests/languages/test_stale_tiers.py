import pytest

from morpipe.languages.stale_tiers import stale_item


def stale(words, mor, lang="eng", **record):
    return stale_item({"words": words.split(), "lang": lang, **record}, f"{mor} .")


@pytest.mark.parametrize(
    ("lang", "words", "mor", "word"),
    [
        ("eng", "I walked a dog", "pron|I verb|see-Fin det|a noun|dog", "walked"),
        ("eng", "she wants cookies", "pron|she aux|be-Fin adj|big", "wants"),
        ("eng", "the car", "det|the noun|cat", "car"),
        ("eng", "card", "noun|car", "card"),
        ("eng", "she went", "pron|he verb|go-Past-irr", "she"),
        ("eng", "no", "intj|yes", "no"),
        ("eng", "Sam", "propn|Eve", "Sam"),
        ("eng", "eating", "part|write-PRESP", "eating"),
        ("spa", "mi casa", "det|mi noun|perro", "casa"),
        ("fra", "je mange", "pron|moi verb|aller", "mange"),
        ("rus", "дом", "noun|кот", "дом"),
    ],
)
def test_one_item_of_another_word_makes_a_tier_stale(lang, words, mor, word):
    assert stale(words, mor, lang).startswith(f"{word!r} has ")


@pytest.mark.parametrize(
    ("lang", "words", "mor"),
    [
        ("eng", "me went", "pron|I verb|go-Fin-Ind-Past-S1-irr"),
        ("eng", "mice are better", "noun|mouse-Plur verb|be-Fin adj|good-Cmp"),
        ("eng", "won't didn't cannot", "aux|will~part|not aux|do~part|not aux|can~part|not"),
        ("eng", "gon na gimme", "verb|go part|to verb|give~pron|I"),
        ("eng", "briefcase unhappy", "n|+n|brief+n|case un#adj|happy"),
        ("fra", "je vais", "pron|moi verb|aller"),
        ("ita", "c'è", "verb|cièire"),
        ("deu", "ich bin", "pron|ich verb|sein"),
        ("jpn", "いぬ", "noun|犬"),
    ],
)
def test_a_taggers_lemmas_are_not_stale(lang, words, mor):
    assert stale(words, mor, lang) == ""


@pytest.mark.parametrize(
    ("words", "mor"),
    [
        ("saw left building", "noun|saw verb|leave verb|build"),
        ("goed foots doggie", "verb|go noun|foot noun|dog"),
        ("blankie jammies undies", "noun|blanket noun|pajamas noun|underwear"),
        ("baba wuv", "noun|bottle verb|love"),
        ("tree wed", "num|three adj|red"),
        ("mommy tummy yeah", "noun|mother noun|stomach intj|yes"),
        ("their to", "adv|there adv|too"),
    ],
)
def test_a_persons_corrections_are_not_stale(words, mor):
    assert stale(words, mor) == ""


def test_what_the_transcriber_marked_may_have_any_lemma():
    marks = [{"word": 0, "form": "f"}, {"word": 1, "langs": ["spa"]}, {"word": 2, "said": "run"}]
    assert stale("blank pan walk", "noun|blanket noun|bread verb|run", marks=marks) == ""
