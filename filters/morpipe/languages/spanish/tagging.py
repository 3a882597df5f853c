"""Any tagger's Spanish is held to the lexicon."""

from morpipe.languages.romance.amending import romance_tagging

TAGGING = romance_tagging("spa", enclitics="(se)?(te|os)?(me|nos)?(l[oae]s?)?")
