"""German: prepositions fused with the article, and the *'s* that is *es*."""

from morpipe.languages.parts.finishing import Analysis, Finishing, fusions

CONTRACTIONS = fusions(
    """
    am      an     dem  der  _     Sing
    beim    bei    dem  der  _     Sing
    im      in     dem  der  _     Sing
    vom     von    dem  der  _     Sing
    zum     zu     dem  der  _     Sing
    zur     zu     der  der  Fem   Sing
    ans     an     das  der  Neut  Sing
    aufs    auf    das  der  Neut  Sing
    durchs  durch  das  der  Neut  Sing
    fürs    für    das  der  Neut  Sing
    ins     in     das  der  Neut  Sing
    übers   über   das  der  Neut  Sing
    ums     um     das  der  Neut  Sing
    """
)


def _adjust(word: Analysis) -> Analysis:
    is_es = word.upos == "PRON" and word.form in ("'s", "’s", "s")
    return word._replace(lemma="es") if is_es else word


FINISHING = Finishing(recut=lambda token: token.unfused(CONTRACTIONS), adjust=_adjust)
