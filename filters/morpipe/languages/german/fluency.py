"""German syllables: a diphthong or a doubled vowel is one."""

from morpipe.languages.parts.fluency import Fluency, nuclei

FLUENCY = Fluency(nuclei("(?:qu)?(?:aa|ee|oo|ie|[ae][iy]|[aeä]u|[aeiouyäöü])"))
