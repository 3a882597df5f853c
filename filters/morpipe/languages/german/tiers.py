"""The clitics of German, which %mor does not spell out."""

from morpipe.languages.german.finishing import CONTRACTIONS
from morpipe.languages.parts.tiers import Tiers

TIERS = Tiers(contractions=CONTRACTIONS, enclitics=("'s", "'n", "'m"))
