"""The forms of speech that a dictionary lacks: *wanna*, *gimme*, *dat*, *umm*."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from morpipe.languages import part
from morpipe.ud.word import spelling

# A catenative is a verb with *to* that a child learns as one word. A childish form is another
# word, or a name, outside a transcript. A doubtful one is as often a standard word.
Kind = Literal["reduced", "catenative", "childish", "doubtful"]


class SpokenForm(NamedTuple):
    words: tuple[str, ...]  # the standard ones: `give`, `me`
    pieces: tuple[str, ...]  # how the form is cut into UD words: `gim`, `me`
    kind: Kind = "reduced"


def spoken_forms(rows: str, kind: Kind = "reduced") -> dict[str, SpokenForm]:
    """From rows such as `going to: gon|na gun|na`, with a semicolon or a line between."""
    table = {}
    for row in filter(str.strip, re.split("[;\n]", rows)):
        standard, spellings = row.split(":")
        for pieces in (tuple(form.split("|")) for form in spellings.split()):
            table["".join(pieces)] = SpokenForm(tuple(standard.split()), pieces, kind)
    return table


class Spoken(NamedTuple):
    """Fillers are patterns, since they are spelled as long as they were drawn out."""

    forms: Mapping[str, SpokenForm] = MappingProxyType({})  # by their spelling in lower case
    # What CHAT writes as `&-um`. Plain *um* is a word in German and in Portuguese.
    filled_pauses: str = "u+h+m*|u+m{2,}|erm+|ehm+"
    other_fillers: str = ""  # CHAT writes these as words, but a count leaves them out: *oh*

    def form(self, word: str) -> SpokenForm | None:
        return self.forms.get(spelling(word).lower())

    def is_catenative(self, word: str) -> bool:
        return (form := self.form(word)) is not None and form.kind == "catenative"

    def is_filled_pause(self, word: str) -> bool:
        return bool(word and re.fullmatch(self.filled_pauses, word.lower()))

    def is_filler(self, word: str) -> bool:
        """Whether it is a filled pause or another filler."""
        pattern = f"{self.filled_pauses}|{self.other_fillers}"
        return bool(word and re.fullmatch(pattern, word.lower()))


spoken_of = part("spoken", Spoken())
