"""English: agreement that the form does not show, and an *'s* taken for a possessive."""

import re

from morpipe.languages.english.spelling import without_ing
from morpipe.languages.parts.finishing import Analysis, Finishing
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set

# Nouns that are owned more often than they are done: *Mommy's ring* is no clause.
_THINGS = re.compile(
    r"[^aeiouy]*ing|.*thing|.*(?:[aeiou]r|duck|dump|sib|sap|seed|gos)ling|(?:morn|even|ceil|pudd"
    r"|stock|wedd|earr|ic|frost|stuff|bedd|legg|offspr|lightn|build|draw|paint)ing"
)
_VERBS_IN_THING = word_set("bathing breathing soothing teething")
_AGREEMENT = ("Number", "Person")
_THIRD_SINGULAR = {"Number": "Sing", "Person": "3", "Tense": "Pres"}
_FINITE_IS = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"


def _adjust(word: Analysis) -> Analysis:
    """*he want* has no *-s*, whichever tagger says that it agrees with *he*."""
    is_third = word.upos in ("VERB", "AUX") and word.feats.items() >= _THIRD_SINGULAR.items()
    if is_third and word.form.lower() == word.lemma.lower():
        feats = {name: value for name, value in word.feats.items() if name not in _AGREEMENT}
        return word._replace(feats=feats)
    return word


def _is_case_marker(word: UdWord) -> bool:
    return word.get("upos") == "PART" and word["deprel"] == "case"


def _repair(words: list[UdWord]) -> list[UdWord]:
    """Read *the kettle's boiling* as a clause, where the parser saw a kettle that has a boiling."""
    for clitic in words:
        if _is_case_marker(clitic):
            owner = words[clitic["head"] - 1]
            is_s = clitic["form"].lower() in ("'s", "’s") and owner["deprel"] == "nmod:poss"
            if is_s:
                verb = _hidden_verb(words, clitic)
                return _as_clause(words, owner, clitic, verb) if verb else words
    return words


def _hidden_verb(words: list[UdWord], clitic: UdWord) -> UdWord | None:
    if any(map(_may_be_finite, words)):
        return None
    nouns = [w for w in words if w.get("upos") == "NOUN" and w["form"].lower().endswith("ing")]
    if len(nouns) != 1 or nouns[0]["id"] < clitic["id"] or nouns[0]["id"] == clitic["head"]:
        return None
    form = nouns[0]["form"].lower()
    return None if _THINGS.fullmatch(form) and form not in _VERBS_IN_THING else nouns[0]


def _may_be_finite(word: UdWord) -> bool:
    feats = word.get("feats", "")
    return "VerbForm=Fin" in feats or (word.get("upos") in ("VERB", "AUX") and "Verb" not in feats)


def _as_clause(words: list[UdWord], owner: UdWord, clitic: UdWord, verb: UdWord) -> list[UdWord]:
    root, old_root = verb["id"], next(word["id"] for word in words if not word["head"])
    words = [word.copy() for word in words]
    for word in words:
        if word["head"] == old_root and word["deprel"] in ("cc", "punct", "discourse", "mark"):
            word["head"] = root
    words[old_root - 1] |= {"head": root, "deprel": "obj"}
    words[owner["id"] - 1] |= {"head": root, "deprel": "nsubj"}
    words[clitic["id"] - 1] |= {"head": root, "deprel": "aux"}
    words[clitic["id"] - 1] |= {"lemma": "be", "upos": "AUX", "feats": _FINITE_IS}
    words[root - 1] |= {"head": 0, "deprel": "root", "lemma": _verb_lemma(verb)}
    words[root - 1] |= {"upos": "VERB", "feats": "Tense=Pres|VerbForm=Part"}
    return words


def _verb_lemma(word: UdWord) -> str:
    """As a noun, *running* was usually its own lemma."""
    form = word["form"].lower()
    return lemma if (lemma := word.get("lemma", form).lower()) != form else without_ing(form)


FINISHING = Finishing(repair=_repair, is_suspect=_is_case_marker, adjust=_adjust)
