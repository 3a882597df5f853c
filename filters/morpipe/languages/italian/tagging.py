"""Any tagger's Italian is held to the lexicon."""

from morpipe.languages.romance.amending import romance_tagging

TAGGING = romance_tagging(
    "ita", enclitics="(?:(me|te|ce|ve|se|glie)(l[oaie]|ne))?(mi|ti|ci|vi|si|gli|l[oaie]|ne)?"
)
