"""Numbers that agree with their noun: *una muñeca*, *un perro*, *vingt-et-une pommes*."""

from collections.abc import Sequence

from morpipe.languages.lexicon import lexicon_of
from morpipe.languages.numbers import in_words, plain_number
from morpipe.ud.word import parse_feats

_GENDERS = {"Masc": "masculine", "Fem": "feminine"}
_FEMININE_ORDINALS = ("re", "ère", "ª")
_FUNCTION_WORDS = {"ADP", "CCONJ", "SCONJ", "DET", "PRON"}


def say_number(lang: str, digits: str, ending: str, following: Sequence[str]) -> str:
    gender = _gender(lang, following[:2])
    if ending:
        gender = "feminine" if ending in _FEMININE_ORDINALS else gender or "masculine"
        return in_words(digits, lang, "ORDINAL", gender)
    if gender and digits.isdecimal() and not digits.startswith("0"):
        return in_words(digits, lang, gender=gender)
    return plain_number(digits, lang)


def _gender(lang: str, words: Sequence[str]) -> str:
    """Of the noun, which an adjective may stand before. Empty if none follows."""
    lexicon = lexicon_of(lang)
    gender = ""
    for word in words:
        readings = lexicon.readings(word) if lexicon else ()
        classes = {reading.upos for reading in readings}
        if classes & _FUNCTION_WORDS or (readings and not classes & {"NOUN", "ADJ"}):
            break
        nouns = (parse_feats(it.feats).get("Gender", "") for it in readings if it.upos == "NOUN")
        by_spelling = "Fem" if word.endswith(("a", "as")) else "Masc"
        gender = _GENDERS.get(next(nouns, "")) or gender or _GENDERS[by_spelling]
        if "ADJ" not in classes:
            break
    return gender
