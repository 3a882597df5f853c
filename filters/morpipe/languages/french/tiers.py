"""French in %mor: the case of pronouns, and plurals that can be heard."""

from morpipe.languages.french.finishing import CONTRACTIONS
from morpipe.languages.parts.finishing import Analysis
from morpipe.languages.parts.tiers import Tiers
from morpipe.ud.word import word_set

# TalkBank takes the case from the form. It gives none to *nous*, *vous*, *on* or elided forms.
_CASES = {
    **dict.fromkeys(word_set("je tu il elle ils elles moi toi lui eux qui"), "Nom"),
    **dict.fromkeys(word_set("me te le la les leur que quoi"), "Acc"),
}
_AUDIBLE_PLURALS = word_set("aïeux bœufs boeufs cieux mesdames messieurs œufs oeufs yeux")


def _respell(word: Analysis) -> Analysis:
    form, is_plural = word.form.lower(), word.feats.get("Number") == "Plur"
    if word.upos == "DET" and not is_plural:
        return word._replace(feats={"Gender": "Masc", **word.feats})
    if word.upos == "PRON":
        return word._replace(feats={**word.feats, "Case": _CASES.get(form.lstrip("-"), "")})
    if word.upos == "NOUN" and is_plural:
        changes = form.endswith("aux") and word.lemma.lower().endswith(("al", "ail"))
        return word.marked("Apm") if changes or form in _AUDIBLE_PLURALS else word
    return word


TIERS = Tiers(
    respell=_respell,
    contractions=CONTRACTIONS,
    enclitics=(
        *("-t-il", "-t-elle", "-t-on", "-je", "-tu", "-il", "-elle", "-on", "-nous", "-vous"),
        *("-ils", "-elles", "-ce", "-moi", "-toi", "-lui", "-le", "-la", "-les", "-leur"),
        *("-en", "-y", "-ci", "-là"),
    ),
)
