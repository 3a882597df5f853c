"""English: agreement, irregular pasts, nouns in *-ing*, and an *'s* taken for a possessive."""

import re

from morpipe.mor.language import Analysis, Language
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set

# Lemmatizers, and some transcribers, put these in lower case. TalkBank's lemmas do not.
_CAPITALS = {
    lemma.lower(): lemma
    for lemma in word_set(
        """CD DVD TV Arabic Chinese Dutch English French German Greek Hebrew Italian Japanese
        Korean Portuguese Russian Spanish"""
    )
}
_MODALS = word_set("can could may might must ought shall should will would")
_IRREGULAR_IN_ED = word_set("bled bred breastfed fed fled led misled overfed shed sped wed")
UNCHANGING = word_set(
    """beat become bet bid broadcast burst cast come cost cut fit forecast hit hurt knit let
    overcome put quit read reset rid run set shut slit spit split spread thrust upset wet"""
)
# Nouns that are owned more often than they are done: *Mommy's ring* is no clause.
_THINGS = re.compile(
    r"[^aeiouy]*ing|.*thing|.*(?:[aeiou]r|duck|dump|sib|sap|seed|gos)ling|(?:morn|even|ceil|pudd"
    r"|stock|wedd|earr|ic|frost|stuff|bedd|legg|offspr|lightn|build|draw|paint)ing"
)
_VERBS_IN_THING = word_set("bathing breathing soothing teething")
# Stems that have lost an e: mak(e), danc(e), leav(e), tickl(e), chang(e), us(e).
_LOST_E = re.compile(
    r"[^aeiouy]*(?:qu)?[aeiouy][bdgklmnprt]|.*(?:[cuv]|[^z]z|[^s]s|[bcdfgkptz]l|[dr]g|hang)"
    r"|.*[^aeiou](?:at|id|in|ir|ur|ar)|excit|invit|breath|bath|sooth|teeth|tast|wast|past"
)
_LEMMAS = {"being": "be", "dying": "die", "hanging": "hang", "lying": "lie", "tying": "tie"}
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


def _respell(word: Analysis) -> Analysis:
    form = word.form.lower()
    if word.upos in ("NOUN", "PROPN") and form.endswith("ing"):
        return word.marked("Ger")  # even on *king*, as in TalkBank's corpora
    if word.lemma in _CAPITALS:
        return word._replace(lemma=_CAPITALS[word.lemma])
    is_past = word.upos in ("VERB", "AUX") and word.feats.get("Tense") == "Past"
    return word.marked("irr") if is_past and _is_irregular(form, word.lemma.lower()) else word


def _is_irregular(form: str, lemma: str) -> bool:
    """Whether a past is made without *-ed*. TalkBank does not count modals, *'d* or *born*."""
    if "_" in form:
        return form == lemma and not any(part.endswith("ed") for part in form.split("_"))
    if form.endswith("ed"):
        return form in _IRREGULAR_IN_ED
    if form == lemma or not lemma:
        return form in UNCHANGING
    if lemma in _MODALS or form in ("born", "d") or not form.isalpha():
        return False
    return form == "was" or not form.endswith(("s", "ing"))  # else the tense is a tagger's slip


def _repair(words: list[UdWord]) -> list[UdWord]:
    """Read *the kettle's boiling* as a clause, where the parser saw a kettle that has a boiling."""
    for clitic in words:
        if clitic.get("upos") == "PART" and clitic["deprel"] == "case":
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
    """*run* for *running*. As a noun it was usually its own lemma."""
    form = word["form"].lower()
    if (lemma := word.get("lemma", form).lower()) != form:
        return lemma
    stem = form.removesuffix("ing")
    if re.search(r"[^aeiou][aeiou]([bdgmnprt])\1$", stem):
        return stem[:-1]
    return _LEMMAS.get(form) or (stem + "e" if _LOST_E.fullmatch(stem) else stem)


LANGUAGE = Language(
    codes=("eng",),
    repair=_repair,
    adjust=_adjust,
    respell=_respell,
    enclitics=(
        *("n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "'em", "'all", "'"),
        *("not", "nt", "na", "ta", "me", "cha", "ya", "no", "n", "s", "a"),
    ),
)
