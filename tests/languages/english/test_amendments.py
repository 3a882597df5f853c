"""The English rules, around a model whose answers are given, and around the bundled ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe import fast_tag
from morpipe.languages.english.tagging.inflection import held_to_form
from morpipe.languages.english.tagging.interjections import is_interjection
from morpipe.languages.english.tagging.model import AmendedEnglish
from morpipe.languages.english.tagging.respelling import (
    CHILDISH,
    REDUCED,
    respelling,
    respelling_in_context,
)
from morpipe.languages.english.tagging.words import WordTags, settled_in_talk
from morpipe.languages.lexicon import lexicon_of
from morpipe.languages.parts.tagging import UtteranceToTag, WordCue
from morpipe.ud.tree import depths

LEXICON = lexicon_of("eng")
PRESENT = "Mood=Ind|Tense=Pres|VerbForm=Fin"
THIRD = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"


class Chain:
    """Makes each token a noun that hangs from the next."""

    name, corrected = "chain", frozenset({"byebye"})

    def tag(self, utterances):
        self.shown = utterances
        return [self._words(one.words) for one in utterances]

    def _words(self, forms):
        last = len(forms)
        words = [
            {"id": n, "form": form, "lemma": form, "upos": "NOUN", "word": n - 1}
            | ({"head": n + 1, "deprel": "dep"} if n < last else {"head": 0, "deprel": "root"})
            for n, form in enumerate(forms, 1)
        ]
        return [*words, {"id": last + 1, "form": ".", "head": last, "deprel": "punct", "end": True}]


def analysed(text, *, transcribed=True):
    """The bundled model's words for the one in braces, as `UPOS lemma`."""
    *words, end = text.split()
    at = next(n for n, word in enumerate(words) if "{" in word)
    record = {"lang": "eng", "words": [word.strip("{}") for word in words], "end": end}
    [tagged] = fast_tag([record | ({"main": text} if transcribed else {})])
    return ", ".join(f"{w['upos']} {w['lemma']}" for w in tagged["ud"] if w.get("word") == at)


@pytest.mark.parametrize(
    ("form", "upos", "tagged", "guess", "feats", "lemma"),
    [
        ("hooves", "NOUN", "Number=Plur", "hoove", "Number=Plur", "hoof"),
        ("mice", "NOUN", "Number=Sing", "mice", "Number=Plur", "mouse"),
        ("duck", "NOUN", "Number=Plur", "duck", "Number=Sing", "duck"),
        ("sheep", "NOUN", "Number=Plur", "sheep", "Number=Plur", "sheep"),
        ("regards", "NOUN", "Number=Ptan", "regards", "Number=Ptan", "regards"),
        ("kiss", "VERB", THIRD, "kis", PRESENT, "kiss"),
        ("kisses", "VERB", PRESENT, "kisse", THIRD, "kiss"),
        ("blick", "VERB", THIRD, "blick", PRESENT, "blick"),
        ("fall", "VERB", PAST, "fall", PRESENT, "fall"),
        ("hit", "VERB", PAST, "hit", PAST, "hit"),
        ("goed", "VERB", PAST, "goe", PAST, "go"),
        ("eaten", "VERB", "VerbForm=Inf", "eaten", "Tense=Past|VerbForm=Part", "eat"),
        ("pixies", "VERB", THIRD, "pixi", THIRD, "pixie"),
        ("can", "AUX", "VerbForm=Fin", "can", "VerbForm=Fin", "can"),
        ("wetter", "ADJ", "Degree=Cmp", "wett", "Degree=Cmp", "wet"),
    ],
)
def test_a_word_has_what_its_form_shows(form, upos, tagged, guess, feats, lemma):
    assert held_to_form(LEXICON, form, upos, tagged, guess) == (feats, lemma)


@pytest.mark.parametrize(
    ("token", "shown", "forms"),
    [
        ("Lemme", "let me", "Lem me"),
        ("can´t", "can't", "ca n't"),
        ("theyre", "they're", "they re"),
        ("hoppin'", "hopping", "hoppin'"),
        ("hoppin", "hopping", "hoppin"),
        ("'ave", "have", "'ave"),
        ("couldn't've", "couldn't have", "could n't 've"),
    ],
)
def test_respellings(token, shown, forms):
    assert respelling(token, LEXICON)[:2] == (tuple(shown.split()), tuple(forms.split()))


@pytest.mark.parametrize("token", ["were", "well", "shell", "robin", "dogs'", "don't", "IM", "'s"])
def test_standard_words_are_left(token):
    assert respelling(token, LEXICON) is None


def test_each_listed_spelling_has_a_piece_for_each_word():
    for token, (shown, forms, _) in (REDUCED | CHILDISH).items():
        assert len(forms) == len(shown) + "".join(shown).count("'"), token


@pytest.mark.parametrize(
    ("text", "at", "shown"),
    [
        ("its raining", 0, "it's"),
        ("lick its little paw", 1, None),
        ("now lets eat", 1, "let's"),
        ("he lets go", 1, None),
        ("cause I fell", 0, "because"),
        ("the cause of it", 1, None),
        ("an he goes", 0, "and"),
        ("an apple", 0, None),
        ("I wanna cookie", 1, "want a"),
        ("I wanna drink", 1, "want to"),
    ],
)
def test_respellings_that_depend_on_the_neighbours(text, at, shown):
    found = respelling_in_context(text.split(), at, LEXICON)
    assert (found and " ".join(found.words)) == shown


@pytest.mark.parametrize(
    ("form", "expected"), [("Uh-oh", True), ("oooooh", True), ("hmmmm", True), ("hoop", False)]
)
def test_interjections(form, expected):
    assert is_interjection(form, is_word=bool(LEXICON.readings(form))) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{he's} got a cold .", "PRON he, AUX have"),
        ("{she's} dropped her cup .", "PRON she, AUX have"),
        ("{she's} dropping her cup .", "PRON she, AUX be"),
        ("{it's} built of bricks .", "PRON it, AUX be"),
        ("{she's} named Flo .", "PRON she, AUX be"),
        ("{where'd} she put it ?", "ADV where, AUX do"),
        ("{we'd} better run .", "PRON we, AUX have"),
        ("{what's} she eating ?", "PRON what, AUX be"),
        ("{he'd} love it .", "PRON he, AUX would"),
        ("you can {lay} it here .", "VERB lay"),
        ("oh {Ann's} elbow .", "PROPN Ann, PART 's"),
        ("where {Tom's} is ?", "PROPN Tom, PART 's"),
        ("here {Grandpa's} .", "PROPN Grandpa, PART 's"),
        ("{Ann's} outside .", "PROPN Ann, AUX be"),
        ("go {in_back_of} the shed .", "ADP in_back_of"),
        ("she {picks_up} the toy .", "VERB pick_up"),
        ("he {went_away} .", "VERB went_away"),
        ("two {rocking_chairs} .", "NOUN rocking_chair"),
        ("that is {Tiny_Tim's} cup .", "PROPN Tiny_Tim, PART 's"),
        ("we saw {Owl} there .", "PROPN Owl"),
        ("she is {French} .", "ADJ French"),
        ("{pardon} ?", "INTJ pardon"),
        ("I want {dat} .", "PRON that"),
    ],
)
def test_with_the_bundled_model(text, expected):
    assert analysed(text) == expected


def test_a_capital_in_prose_makes_no_name():
    [ud] = AmendedEnglish(Chain(), LEXICON).tag([UtteranceToTag(("a", "Horse"))])
    assert ud[1]["upos"] == "NOUN"


def test_a_word_that_a_user_corrected_is_left_to_the_model():
    [ud] = AmendedEnglish(Chain(), LEXICON).tag(
        [UtteranceToTag(("byebye", "oops"), transcribed=True)]
    )
    assert [word["upos"] for word in ud[:2]] == ["NOUN", "INTJ"]


def test_marked_words_are_shown_as_they_are_and_keep_their_marks():
    model = Chain()
    AmendedEnglish(model, LEXICON).tag(
        [UtteranceToTag(("gimme", "gonna"), cues=(WordCue(1, "c"),))]
    )
    assert model.shown == [UtteranceToTag(("give", "me", "gonna"), cues=(WordCue(2, "c"),))]


PIECES = ["_", "'", "´", "'s", "n't", "in", "of", "Big", "its", "gonna", "oh", "dog", "\u0332"]


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), min_size=1))
def test_every_token_gets_words_of_one_tree(tokens):
    [ud] = AmendedEnglish(Chain(), LEXICON).tag([UtteranceToTag(tuple(tokens), transcribed=True)])
    assert [word["id"] for word in ud] == list(range(1, len(ud) + 1))
    assert list(dict.fromkeys(word["word"] for word in ud[:-1])) == list(range(len(tokens)))
    assert all(depths(ud))
    assert sum(not word["head"] for word in ud) == 1


@pytest.mark.parametrize(("form", "upos"), [("Zibby", "PROPN"), ("Oooh", "INTJ"), ("zib", "INTJ")])
def test_a_first_word_that_is_unknown_and_has_a_capital_is_no_interjection(form, upos):
    guess = WordTags(form.lower(), "INTJ", "UH", "")
    assert settled_in_talk(LEXICON, form, guess, first=True, alone=True).upos == upos


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("honk , honk , honk .", 2, "INTJ"),
        ("I heard a honk .", 3, "NOUN"),
        ("let's read it , okay ?", 0, "Mood=Imp"),
        ("want some milk .", 0, "Mood=Ind"),
        ("Ann put your hat on .", 1, "Mood=Imp"),
        ("Tom took your hat .", 1, "Tense=Past"),
        ("because .", 0, "SCONJ"),
        ("because of you .", 0, "ADP"),
        ("you've lost it , have you ?", 5, "AUX"),
        ("h h .", 0, "NOUN"),
        ("tra la la .", 1, "INTJ"),
        ("whose sock ?", 0, "PronType=Int"),
        ("the cat that ran away .", 2, "PronType=Rel"),
    ],
)
def test_the_rest_of_an_utterance_settles_a_word(text, at, expected):
    *words, end = text.split()
    [record] = fast_tag([{"lang": "eng", "main": text, "words": words, "end": end}])
    word = record["ud"][at]
    assert expected in (word["upos"], *word.get("feats", "").split("|"))
