"""What the rest of an utterance settles about a word in talk, and no model has yet learnt."""

from collections.abc import Callable

from morpipe.languages.english.tagging.inflection import BARE
from morpipe.languages.english.tagging.interjections import EXCLAMATIONS
from morpipe.languages.lexicon import FormLexicon
from morpipe.stream.records import UdWord


def _repeated_sound(words: list[UdWord], word: UdWord, lexicon: FormLexicon) -> None:
    """*beep , beep* has no noun."""
    if all(other["form"] in (word["form"], ",") for other in words[:-1]):
        word |= {"lemma": word["form"], "upos": "INTJ", "xpos": "UH"}
        word.pop("feats", None)
        if word.get("head"):
            word["deprel"] = "discourse"


def _command_to_a_name(words: list[UdWord], your: UdWord, lexicon: FormLexicon) -> None:
    """*Ann put your hat on* is said to Ann, and not of her."""
    name, verb = words[:2]
    is_named = (name.get("upos"), name.get("head")) == ("PROPN", 2)
    if your["id"] != 3 or not is_named or verb.get("upos") != "VERB" or verb.get("head"):
        return
    if bare := [reading for reading in lexicon.readings(verb["form"]) if reading.feats == BARE]:
        name["deprel"] = "vocative"
        verb |= {"lemma": bare[0].lemma, "xpos": "VB", "feats": "Mood=Imp|VerbForm=Fin"}


# By the form that sets each off. The words end with their terminator.
TALK_RULES: dict[str, Callable[[list[UdWord], UdWord, FormLexicon], None]] = {
    **dict.fromkeys(EXCLAMATIONS, _repeated_sound),
    "your": _command_to_a_name,
}
