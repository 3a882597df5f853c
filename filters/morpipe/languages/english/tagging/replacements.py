"""What was said tells what was meant: the *bit* of `bited [: bit]` is the past of *bite*."""

from morpipe.languages.english.spelling import spellings
from morpipe.languages.english.tagging.inflection import PAST, PLURAL
from morpipe.languages.lexicon import FormLexicon, FormReading
from morpipe.languages.parts.tagging import WordCue
from morpipe.stream.records import UdWord
from morpipe.ud.word import format_feats, parse_feats

_ALSO_AUXILIARIES = ("be", "do", "have")


def meant_reading(lexicon: FormLexicon, said: str, meant: str) -> FormReading | None:
    """The past or the plural that was meant, if what was said is an attempt at it."""
    said, meant = said.lower(), meant.lower()
    readings = lexicon.readings(meant)

    def is_regular(reading: FormReading, ending: str) -> bool:
        return any(said in spellings(root, ending) for root in (reading.lemma, meant))

    for reading in readings:
        if reading.feats == PAST and reading.lemma not in _ALSO_AUXILIARIES:
            # `bite [: bit]` tells as much, but `tire [: tired]` and `puts [: put]` do not.
            is_plain = reading.lemma != meant and all(it.upos != "ADJ" for it in readings)
            if is_regular(reading, "ed") or (is_plain and said == reading.lemma):
                return reading
        elif reading.feats == PLURAL and is_regular(reading, "s"):
            verbs = (it for it in readings if it.upos == "VERB")  # `they fishes [: fish]`
            return None if any(is_regular(verb, "s") for verb in verbs) else reading
    return None


def cues_against(words: list[UdWord], meant: dict[int, FormReading]) -> list[WordCue]:
    """A cue for each word that was not given the class of its reading."""
    return [
        WordCue(word["word"], fixed=reading.upos)
        for word in words[:-1]
        if (reading := meant.get(word["word"])) and word.get("upos") not in (reading.upos, "AUX")
    ]


def give_readings(words: list[UdWord], meant: dict[int, FormReading]) -> None:
    for word in words[:-1]:
        if word["word"] in meant:
            _give_reading(words, word, meant[word["word"]])


def _give_reading(words: list[UdWord], word: UdWord, reading: FormReading) -> None:
    """A model that has the class may still take *put* for a present, or *sheep* for a singular."""
    feats = parse_feats(word.get("feats", ""))
    if reading.feats == PLURAL:
        word |= {"lemma": reading.lemma, "xpos": "NNS", "feats": PLURAL}
    elif feats.get("Tense") == "Past":
        word["lemma"] = reading.lemma
    elif not any(_governs(other) and other["head"] == word["id"] for other in words):
        feats |= {"Mood": "Ind", "Tense": "Past", "VerbForm": "Fin"}
        word |= {"lemma": reading.lemma, "xpos": "VBD", "feats": format_feats(feats)}


def _governs(word: UdWord) -> bool:
    """In `he didn't putted [: put]`, no past was meant."""
    return word["deprel"].startswith("aux") or word.get("xpos") == "TO"
