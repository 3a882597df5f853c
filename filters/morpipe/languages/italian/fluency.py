"""Italian syllables: *i* and *u* mostly join the vowel beside them."""

from morpipe.languages.parts.fluency import Fluency, nuclei

FLUENCY = Fluency(nuclei(r"[iu]*[aeoàèéò](?:[iu](?![aeo]))?|[iuìù]+"))
