"""Where a language pairs capitals and small letters otherwise than Unicode does."""

from typing import NamedTuple

from morpipe.languages import part


class LetterCase(NamedTuple):
    pairs: tuple[tuple[str, str], ...] = ()  # a capital, and its small letter


letter_case_of = part("letter_case", LetterCase())
