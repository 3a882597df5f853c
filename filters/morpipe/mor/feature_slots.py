"""UD's features as the values that follow a lemma in %mor, and back.

Each part of speech has its slots, in a fixed order; other features are lost. The odd
defaults (`-S` on an infinitive, `-S1` on an adjective, `-Acc` on an object) are TalkBank's.
"""

import re
from collections.abc import Mapping

from morpipe.ud.word import parse_feats, word_set

_VERB = ("VerbForm", "Aspect", "Mood", "Tense", "Polarity", "Polite", "HebBinyan", "HebExistential")
_NOUN = ("Gender", "Number", "Case", "PronType")
_AGREEMENT, _POSSESSOR = "Number+Person", "Number[psor]+Person[psor]"
_SLOTS = {
    "VERB": (*_VERB, _AGREEMENT),
    "AUX": (*_VERB, _AGREEMENT),
    "PRON": ("PronType", "Case", "Reflex", _AGREEMENT),
    "DET": ("Gender", "Definite", "PronType", "Number", _POSSESSOR),
    "ADJ": ("Degree", "Case", _AGREEMENT),
    "NOUN": _NOUN,
    "PROPN": _NOUN,
}
_DEFAULTS = {
    "VERB": {"VerbForm": "Inf", "Number": "Sing"},
    "AUX": {"VerbForm": "Inf", "Number": "Sing"},
    "PRON": {"PronType": "Int", "Number": "Sing", "Person": "1"},
    "DET": {"Definite": "Def"},
    "ADJ": {"Number": "Sing", "Person": "1"},
}
_UNWRITTEN = {("Gender", "Com"), ("Gender", "Com,Neut"), ("Degree", "Pos")}

_NUMBERS = {"S": "Sing", "P": "Plur", "D": "Dual", "T": "Tri", "C": "Coll", "I": "Inv", "G": "Grpl"}
_VALUES = {
    "Aspect": word_set("Hab Imp Iter Perf Prog Prosp"),
    "Case": word_set(
        """Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill Ine
        Ins Lat Loc Nom Par Per Sbe Sbl Spl Sub Sup Tem Ter Tra Voc"""
    ),
    "Definite": word_set("Com Cons Def Ind Spec"),
    "Degree": word_set("Abs Aug Cmp Dim Equ Pos Sup"),
    "Gender": word_set("Com Fem Masc Neut"),
    "HebBinyan": word_set("hifil hitpael hufal nifal nitpael paal piel pual"),
    "HebExistential": word_set("true yes"),
    "Mood": word_set("Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub"),
    "Number": word_set("Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri"),
    "Polarity": word_set("Neg Pos"),
    "Polite": word_set("Elev Form Humb Infm"),
    "PronType": word_set("Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot"),
    "Reflex": word_set("reflx"),
    "Tense": word_set("Fut Imp Past Pqp Pres"),
    "VerbForm": word_set("Conv Fin Gdv Ger Inf Part Sup Vnoun"),
}
_NUMBER_AND_PERSON = re.compile("([SPDTCIG]?)([0-4,]*)")
_VALUE_BREAK = re.compile(",|(?<=[a-z])(?=[A-Z])")  # `Int,Rel`, which some tools write `IntRel`


def spell_features(upos: str, feats: Mapping[str, str], form: str, is_object: bool) -> list[str]:
    """`Fin Ind Past P3` for *they jumped*."""
    feats = {**_DEFAULTS.get(upos, {}), **feats}
    if upos in ("NOUN", "PROPN"):
        if feats.get("Number") == "Sing":
            del feats["Number"]
        if is_object:
            feats.setdefault("Case", "Acc")
    elif upos == "PRON" and form in ("that", "who"):
        del feats["Number"], feats["Person"]
    return [value for slot in _SLOTS.get(upos, ()) if (value := _spell_slot(slot, feats))]


def read_features(upos: str, values: list[str]) -> tuple[dict[str, str], list[str]]:
    """The features that the values stand for, and the values that are none, such as `irr`."""
    feats: dict[str, str] = {}
    others = []
    slots = list(_SLOTS.get(upos, ()))
    if slots[:1] == ["VerbForm"] and _imp_is_mood(values):
        slots.remove("Aspect")
    for value in values:
        if "=" in value:  # the grammar also allows `Number=Plur`
            feats |= parse_feats(value)
            continue
        for at, slot in enumerate(slots):
            if found := _read_slot(slot, value):
                feats |= found
                del slots[: at + 1]
                break
        else:
            others.append(value)
    _drop_defaults(upos, feats)
    return feats, others


def _spell_slot(slot: str, feats: Mapping[str, str]) -> str:
    if "+" in slot:
        number, person = (feats.get(name, "") for name in slot.split("+"))
        return number[:1] + person.replace("0", "4")
    value = feats.get(slot, "")
    if slot == "Reflex":
        return "reflx" if value == "Yes" else ""
    if slot.startswith("Heb"):
        return value.lower()
    return "" if (slot, value) in _UNWRITTEN else value


def _read_slot(slot: str, value: str) -> dict[str, str]:
    if "+" in slot:
        if not (match := _NUMBER_AND_PERSON.fullmatch(value)):
            return {}
        pair = _NUMBERS.get(match[1]), match[2].replace("4", "0")
        return {name: part for name, part in zip(slot.split("+"), pair, strict=True) if part}
    parts = _VALUE_BREAK.split(value)
    if not _VALUES[slot].issuperset(parts):
        return {}
    respelled = {"Reflex": "Yes", "HebBinyan": value.upper(), "HebExistential": value.title()}
    return {slot: respelled.get(slot, ",".join(parts))}


def _imp_is_mood(values: list[str]) -> bool:
    """`Imp` is also imperfective, before a mood or on a form that has none."""
    return values[:2] == ["Fin", "Imp"] and _VALUES["Mood"].isdisjoint(values[2:3])


def _drop_defaults(upos: str, feats: dict[str, str]) -> None:
    """Remove what is only there because the slot must be filled: *big* has no person."""
    if upos in ("VERB", "AUX"):
        fillers = {} if "Person" in feats else {"Number": "Sing"}
    elif feats.get("PronType") in ("Prs", "Art") and upos != "ADJ":
        fillers = {"Definite": "Def"} if feats["PronType"] == "Prs" else {}
    elif feats.get("Person", "1") == "1":
        fillers = {k: v for k, v in _DEFAULTS.get(upos, {}).items() if k != "PronType"}
    else:
        fillers = {}
    for name, value in fillers.items():
        if feats.get(name) == value:
            del feats[name]
