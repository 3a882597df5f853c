"""The clitics of Spanish, which %mor does not spell out."""

from morpipe.languages.parts.tiers import Tiers
from morpipe.languages.spanish.finishing import CONTRACTIONS

TIERS = Tiers(
    contractions=CONTRACTIONS,
    enclitics=("los", "las", "les", "nos", "lo", "la", "le", "me", "te", "se", "os"),
)
