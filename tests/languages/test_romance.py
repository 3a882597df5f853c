import pytest

from morpipe.languages.parts.tagging import UtteranceToTag, WordCue, tagging_of


class Stubborn:
    """A model that gives each word the same tags, unless it is given a hint."""

    name = "stubborn"
    corrected = frozenset({"cavalli"})

    def __init__(self, upos, feats=""):
        self.tags = {"upos": upos, "feats": feats, "lemma": "pedober"}

    def tag(self, utterances):
        return list(map(self._analysis, utterances))

    def _analysis(self, utterance):
        hints = {cue.word: {"upos": cue.hint.upper()} for cue in utterance.cues}
        words = [
            {"id": n + 1, "form": form, "head": n, "deprel": "dep", "word": n}
            | self.tags
            | hints.get(n, {})
            for n, form in enumerate(utterance.words)
        ]
        return [*words, {"id": len(words) + 1, "form": ".", "head": 1, "deprel": "punct"}]


def first_word(lang, form, upos, feats="", cues=()):
    return (
        tagging_of(lang)
        .amend(Stubborn(upos, feats))
        .tag([UtteranceToTag((form,), cues=cues)])[0][0]
    )


@pytest.mark.parametrize(
    ("lang", "form", "guess", "upos", "lemma"),
    [
        ("spa", "tuvo", "VERB", "VERB", "tener"),
        ("spa", "niñas", "NOUN", "NOUN", "niña"),
        ("spa", "perritos", "VERB", "NOUN", "perrito"),
        ("ita", "dadi", "VERB", "NOUN", "dado"),
        ("ita", "galoppano", "NOUN", "VERB", "galoppare"),
        ("ita", "bellissima", "ADJ", "ADJ", "bello"),
        ("fra", "chevaux", "NOUN", "NOUN", "cheval"),
        ("fra", "pffff", "NOUN", "INTJ", "pffff"),
        ("ita", "stranamente", "ADV", "ADV", "stranamente"),
        ("fra", "depuis", "ADP", "ADP", "depuis"),
    ],
)
def test_a_word_gets_a_class_and_a_lemma_that_it_can_have(lang, form, guess, upos, lemma):
    word = first_word(lang, form, guess)
    assert (word["upos"], word["lemma"]) == (upos, lemma)


def test_a_verb_gets_features_that_its_form_can_have():
    word = first_word("spa", "comes", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Pres")
    assert word["feats"] == "Mood=Ind|Number=Sing|Person=2|Tense=Pres|VerbForm=Fin"


def test_the_transcriber_knows_better_than_the_lexicon():
    assert first_word("ita", "dadi", "NOUN", cues=(WordCue(0, hint="verb"),))["upos"] == "VERB"


def test_a_word_that_the_model_was_corrected_on_is_left_alone():
    word = first_word("ita", "cavalli", "VERB")
    assert (word["upos"], word["lemma"]) == ("VERB", "pedober")


@pytest.mark.parametrize(
    ("words", "transcribed", "classes"),
    [
        (("viene", "Pluto"), True, ["VERB", "PROPN"]),
        (("Pluto", "viene"), True, ["PROPN", "VERB"]),
        (("Viene", "Fiorita"), True, ["VERB", "PROPN"]),
        (("viene", "Pluto"), False, ["VERB", "VERB"]),
    ],
)
def test_a_capital_marks_a_name_in_a_transcript(words, transcribed, classes):
    utterance = UtteranceToTag(words, transcribed=transcribed)
    [[*tagged, _]] = tagging_of("ita").amend(Stubborn("VERB")).tag([utterance])
    assert [word["upos"] for word in tagged] == classes
    assert all(word["lemma"] == word["form"] for word in tagged if word["upos"] == "PROPN")
