"""Turkish and Azerbaijani, in which *I* and *i* are two letters."""

from morpipe.languages.parts.letter_case import LetterCase

CODES = ("tur", "aze")
LETTER_CASE = LetterCase(pairs=(("I", "ı"), ("İ", "i")))
