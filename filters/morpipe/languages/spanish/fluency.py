"""Spanish syllables: an unstressed *i* or *u* joins the vowel beside it."""

from morpipe.languages.parts.fluency import Fluency, nuclei

FLUENCY = Fluency(nuclei("[iuü]*[aeoáéó][iu]?|[íú]|[iuü]+"))
