"""Any tagger's French is held to the lexicon."""

from morpipe.languages.romance.amending import romance_tagging

TAGGING = romance_tagging("fra")
