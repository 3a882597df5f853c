"""What the rest of an utterance settles about a word, in talk."""

from collections.abc import Callable

from morpipe.languages.english.tagging.inflection import BARE
from morpipe.languages.english.tagging.interjections import EXCLAMATIONS
from morpipe.languages.lexicon import FormLexicon
from morpipe.stream.records import UdWord

_COMMAND = "Mood=Imp|VerbForm=Fin"
_STATEMENT = "Mood=Ind|Tense=Pres|VerbForm=Fin"
_TAG_SUBJECTS = [
    [*negation, subject]
    for negation in ((), ("n't",))
    for subject in ("I", "you", "he", "she", "we", "they")
]


def _repeated_sound(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """*beep , beep* has no noun."""
    if all(other["form"] in (word["form"], ",") for other in words[:-1]):
        word |= {"lemma": word["form"], "upos": "INTJ", "xpos": "UH"}
        word.pop("feats", None)
        if word.get("head"):
            word["deprel"] = "discourse"


def _suggestion(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """The *let* of *let's* is a command, in a question too."""
    if word.get("upos") == "VERB" and words[word["id"]]["form"] == "'s":
        word |= {"xpos": "VB", "feats": _COMMAND}


def _wish(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """*want more* is no command: its subject was left out."""
    if word.get("feats") == _COMMAND:
        word |= {"xpos": "VBP", "feats": _STATEMENT}


def _command_to_a_name(words: list[UdWord], your: UdWord, lexicon: FormLexicon) -> None:
    """*Ann put your hat on* is said to Ann, and not of her."""
    name, verb = words[:2]
    is_said_of = (name.get("upos"), name.get("deprel"), name.get("head")) == ("PROPN", "nsubj", 2)
    if your["id"] != 3 or not is_said_of or verb.get("upos") != "VERB" or verb.get("head"):
        return
    if bare := [reading for reading in lexicon.readings(verb["form"]) if reading.feats == BARE]:
        name["deprel"] = "vocative"
        verb |= {"lemma": bare[0].lemma, "xpos": "VB", "feats": _COMMAND}


def _no_relative(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """With no relative clause, *whose* asks and *that* points."""
    feats = word.get("feats", "")
    if "PronType=Rel" in feats and not any("relcl" in w.get("deprel", "") for w in words):
        word["feats"] = feats.replace("=Rel", "=Dem" if word["form"] == "that" else "=Int")


def _reason(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """*because* is a preposition only with *of*, also where its clause never comes."""
    if word.get("upos") == "ADP" and words[word["id"]]["form"] != "of":
        word["upos"] = "SCONJ"
        if word.get("deprel") == "case":
            word["deprel"] = "mark"


def _tag_question(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """*... , have you ?* has an auxiliary."""
    after = [other["form"] for other in words[word["id"] : word["id"] + 4]]
    is_asked = after[-1] == "?" and after[:-1] in _TAG_SUBJECTS
    opens = word["id"] == 1 or words[word["id"] - 2]["form"] == ","
    if is_asked and opens and word.get("upos") == "VERB":
        word["upos"] = "AUX"


# By the form that sets each off. The words end with their terminator.
TALK_RULES: dict[str, Callable[[list[UdWord], UdWord, FormLexicon], None]] = {
    **dict.fromkeys(EXCLAMATIONS, _repeated_sound),
    **dict.fromkeys(("want", "need"), _wish),
    **dict.fromkeys(("that", "which", "who", "whose"), _no_relative),
    **dict.fromkeys(("do", "does", "did", "have", "has"), _tag_question),
    "because": _reason,
    "let": _suggestion,
    "your": _command_to_a_name,
}
