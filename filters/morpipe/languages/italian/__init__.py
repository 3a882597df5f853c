"""Italian."""

from morpipe.languages.parts.spoken import Spoken

CODES = ("ita",)
SPOKEN = Spoken(filled_pauses="e+h*m+|u+h*m+")
