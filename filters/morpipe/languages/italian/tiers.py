"""The clitics of Italian, which %mor does not spell out."""

from morpipe.languages.italian.finishing import CONTRACTIONS
from morpipe.languages.parts.tiers import Tiers

TIERS = Tiers(
    contractions=CONTRACTIONS,
    enclitics=(
        *("glie", "gli", "lo", "la", "li", "le", "ne", "mi", "ti", "si", "ci", "vi"),
        *("me", "te", "se", "ce", "ve"),
    ),
)
