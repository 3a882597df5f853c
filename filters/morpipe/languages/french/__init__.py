"""French."""

from morpipe.languages.parts.spoken import Spoken

CODES = ("fra",)
SPOKEN = Spoken(filled_pauses="h?eu+h+|heu+|hum+")
