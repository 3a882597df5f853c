"""Spanish: *al* and *del*, and the pronouns that are written on a verb."""

from morpipe.mor.language import Language, fusions

_CONTRACTIONS = fusions(
    """
    al   a   el  el  Masc  Sing
    del  de  el  el  Masc  Sing
    """
)

LANGUAGE = Language(
    codes=("spa",),
    recut=lambda token: token.unfused(_CONTRACTIONS),
    contractions=_CONTRACTIONS,
    enclitics=("los", "las", "les", "nos", "lo", "la", "le", "me", "te", "se", "os"),
)
