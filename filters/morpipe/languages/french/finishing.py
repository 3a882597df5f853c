"""French: elisions and contractions that a tagger left whole."""

import re

from morpipe.languages.parts.finishing import Finishing, FunctionWord, TaggedWord, fusions
from morpipe.stream.records import UdWord

_ONE_WORD = {
    "aujourd'hui": ("ADV", ""),
    "presqu'île": ("NOUN", "Gender=Fem|Number=Sing"),
    "quelqu'un": ("PRON", "Number=Sing|Person=3|PronType=Ind"),
}
CONTRACTIONS = fusions(
    """
    au   à   le   le  Masc  Sing
    aux  à   les  le  _     Plur
    du   de  le   le  Masc  Sing
    des  de  les  le  _     Plur
    """
)
_ARTICLE = FunctionWord("l'", "le", "DET", "det", "Definite=Def|Number=Sing|PronType=Art")
_IF = FunctionWord("s'", "si", "SCONJ", "mark")
_ELIDED = {
    piece.form: piece
    for piece in (
        FunctionWord("c'", "ce", "PRON", "nsubj", "Number=Sing|Person=3|PronType=Dem"),
        FunctionWord("j'", "moi", "PRON", "nsubj", "Number=Sing|Person=1|PronType=Prs"),
        FunctionWord("m'", "moi", "PRON", "obj", "Number=Sing|Person=1|PronType=Prs"),
        FunctionWord("t'", "toi", "PRON", "obj", "Number=Sing|Person=2|PronType=Prs"),
        FunctionWord("l'", "lui", "PRON", "obj", "Number=Sing|Person=3|PronType=Prs"),
        FunctionWord("s'", "soi", "PRON", "expl", "Person=3|PronType=Prs"),
        FunctionWord("n'", "ne", "ADV", "advmod"),
        FunctionWord("d'", "de", "ADP", "case"),
        FunctionWord("jusqu'", "jusque", "ADP", "case"),
        *(
            FunctionWord(f"{s}qu'", f"{s}que", "SCONJ", "mark")
            for s in ("", "lors", "puis", "quoi")
        ),
    )
}
_ELISION = re.compile(f"({'|'.join(_ELIDED)})(?=[aeiouyhàâéèêîôœ])")


def _recut(token: TaggedWord) -> list[UdWord] | None:
    form = token.form.lower().replace("’", "'")
    if form in _ONE_WORD:
        return token.whole(form, *_ONE_WORD[form]) if len(token.words) > 1 else None
    if len(token.words) == 1 and (elided := _ELISION.match(form)):
        return token.unelided(elided.end(), [_elided_word(elided[0], form, token.top)])
    return token.unfused(CONTRACTIONS)


def _elided_word(start: str, form: str, host: UdWord) -> FunctionWord:
    if start == "l'" and host.get("upos") not in ("VERB", "AUX"):
        return _ARTICLE
    return _IF if form in ("s'il", "s'ils") else _ELIDED[start]


FINISHING = Finishing(recut=_recut)
