"""Spanish."""

from morpipe.languages.parts.spoken import Spoken

CODES = ("spa",)
SPOKEN = Spoken(filled_pauses="e+h+m*|em+")
