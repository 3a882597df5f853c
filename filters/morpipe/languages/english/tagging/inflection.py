"""Holding a word's lemma and features to what its form shows.

A tagger reads *he want* as *he wants*, since that is what its treebanks have. But the missing *-s*
is the very thing that a study of children counts.
"""

import re

from morpipe.languages.lexicon import FormLexicon, FormReading
from morpipe.ud.word import format_feats, parse_feats

# The one feature that the lexicon gives each form of a verb, and a noun's plural.
BARE, THIRD, ING, PAST = "VerbForm=Inf", "Person=3", "VerbForm=Ger", "Tense=Past"
PLURAL = "Number=Plur"
FINITE_THIRD = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"

_INFLECTING_AUXILIARIES = ("be", "do", "get", "have")
_FINITE = {"Mood": "Ind", "Tense": "Pres", "VerbForm": "Fin"}
_PARTICIPLE_ONLY = re.compile(r".*(?:en|[aeo]wn|rn|one)")


def held_to_form(
    lexicon: FormLexicon, form: str, upos: str, feats: str, lemma: str
) -> tuple[str, str]:
    """The features and the lemma, as tagged unless the lexicon knows better."""
    if upos not in ("NOUN", "VERB", "AUX", "ADJ", "ADV"):
        return feats, lemma
    readings = lexicon.readings(form)
    own = {r.feats: r.lemma for r in readings if r.upos == upos.replace("AUX", "VERB")}
    if upos == "NOUN" and own:
        has_no_singular = "Number=Ptan" in feats and lemma.lower() == form.lower()
        return (feats, lemma) if has_no_singular else _noun(own, feats, lemma)
    if upos == "VERB" or (upos == "AUX" and lemma in _INFLECTING_AUXILIARIES):
        feats, lemma = _verb(own, form.lower(), feats, lemma)
    if readings and not lexicon.readings(lemma):
        lemma = next(iter(own.values()), "") or _by_other_classes(readings, feats)
    return feats, lemma


def _noun(lemmas: dict[str, str], feats: str, guess: str) -> tuple[str, str]:
    if "Number=Ptan" in feats or not feats:
        return feats, guess if guess.lower() in lemmas.values() else next(iter(lemmas.values()))
    if (tagged := PLURAL if PLURAL in feats else "") in lemmas:
        return feats, _cased(lemmas[tagged], guess)
    [(shown, lemma)] = lemmas.items()
    number = {"Number": "Plur" if shown else "Sing"}
    return format_feats(parse_feats(feats) | number), _cased(lemma, guess)


def _verb(lemmas: dict[str, str], form: str, feats: str, guess: str) -> tuple[str, str]:
    tags = parse_feats(feats)
    tagged = _verb_form(tags)
    if not lemmas:
        lacks_s = tagged == THIRD and not form.endswith(("s", "z"))
        return _reinflected(tags, BARE, form) if lacks_s else feats, guess
    if not feats:
        return feats, guess if guess in lemmas.values() else next(iter(lemmas.values()))
    if tagged in lemmas:
        return feats, lemmas[tagged]
    shown, lemma = next(iter(lemmas.items()))
    return _reinflected(tags, shown, form), lemma


def _verb_form(tags: dict[str, str]) -> str:
    if tags.get("Tense") == "Past":
        return PAST
    if tags.get("VerbForm") in ("Ger", "Part"):
        return ING
    return THIRD if (tags.get("Number"), tags.get("Person")) == ("Sing", "3") else BARE


def _reinflected(tags: dict[str, str], shown: str, form: str) -> str:
    """The features of the form that was said, with any agreement that it can bear."""
    agreement = {name: tags[name] for name in ("Number", "Person") if name in tags}
    third = {"Number": "Sing", "Person": "3"}
    if shown == THIRD:
        return FINITE_THIRD
    if shown == ING:
        return "Tense=Pres|VerbForm=Part"
    if shown == PAST and _PARTICIPLE_ONLY.fullmatch(form):
        return "Tense=Past|VerbForm=Part"
    if shown == PAST:
        return format_feats(_FINITE | agreement | {"Tense": "Past"})
    if tags.get("VerbForm") != "Fin":
        return BARE
    return format_feats(_FINITE | ({} if agreement == third else agreement))


def _by_other_classes(readings: tuple[FormReading, ...], feats: str) -> str:
    """The lemma of a word in a class that is new to it: any noun can be made a verb."""
    inflected = PLURAL in feats or _verb_form(parse_feats(feats)) != BARE
    return min(readings, key=lambda reading: (reading.feats not in ("", BARE)) != inflected).lemma


def _cased(lemma: str, guess: str) -> str:
    return guess if guess.lower() == lemma else lemma


def verb_xpos(feats: str) -> str:
    """The Penn Treebank's tag for a verb with these features."""
    tags = parse_feats(feats)
    finite, other = {PAST: ("VBD", "VBN"), ING: ("VBG", "VBG"), THIRD: ("VBZ", "VBZ")}.get(
        _verb_form(tags), ("VBP", "VB")
    )
    return finite if tags.get("Mood") == "Ind" else other
