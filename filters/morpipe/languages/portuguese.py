"""Portuguese: prepositions fused with the article, and pronouns hyphenated to a verb."""

from morpipe.languages.parts.finishing import Finishing, fusions
from morpipe.languages.parts.tiers import Tiers
from morpipe.languages.parts.transcribing import Transcribing

_PREPOSITIONS = {"a": "a", "d": "de", "n": "em", "pel": "por", "pr": "para"}
_ARTICLES = {"o": "Masc Sing", "a": "Fem Sing", "os": "Masc Plur", "as": "Fem Plur"}
_CONTRACTIONS = fusions(
    "\n".join(
        f"{(start + article).replace('aa', 'à')} {preposition} {article} o {tags}"
        for start, preposition in _PREPOSITIONS.items()
        for article, tags in _ARTICLES.items()
        if start + article != "pra"  # which is also plain *para*
    )
)

CODES = ("por",)
FINISHING = Finishing(recut=lambda token: token.unfused(_CONTRACTIONS))
TIERS = Tiers(
    contractions=_CONTRACTIONS,
    enclitics=(
        *("-me", "-te", "-se", "-nos", "-vos", "-lhe", "-lhes"),
        *(f"-{start}{article}" for start in ("", "l", "n") for article in _ARTICLES),
    ),
)
TRANSCRIBING = Transcribing(roles={"child": "criança", "mother": "mãe", "father": "pai"})
