"""German."""

from morpipe.languages.parts.spoken import Spoken

CODES = ("deu",)
SPOKEN = Spoken(filled_pauses="ä+h+m*|ö+h+m*|ehm+")
