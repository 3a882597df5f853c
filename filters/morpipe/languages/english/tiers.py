"""English in %mor: irregular pasts, nouns in *-ing*, and lemmas with capitals."""

from morpipe.languages.english.word_lists import IRREGULAR_IN_ED, MODALS, UNCHANGING_PASTS
from morpipe.languages.parts.finishing import Analysis
from morpipe.languages.parts.tiers import Tiers
from morpipe.ud.word import word_set

# Lemmatizers, and some transcribers, put these in lower case. TalkBank's lemmas do not.
_CAPITALS = {
    lemma.lower(): lemma
    for lemma in word_set(
        """CD DVD TV Arabic Chinese Dutch English French German Greek Hebrew Italian Japanese
        Korean Portuguese Russian Spanish"""
    )
}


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
        return form in IRREGULAR_IN_ED
    if form == lemma or not lemma:
        return form in UNCHANGING_PASTS
    if lemma in MODALS or form in ("born", "d") or not form.isalpha():
        return False
    return form == "was" or not form.endswith(("s", "ing"))  # else the tense is a tagger's slip


TIERS = Tiers(
    respell=_respell,
    enclitics=(
        *("n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "'em", "'all", "'"),
        *("not", "nt", "na", "ta", "me", "cha", "ya", "no", "n", "s", "a"),
    ),
)
