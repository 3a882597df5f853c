"""How a language's words are spelled in %mor, and read back from it."""

from collections.abc import Callable
from types import MappingProxyType
from typing import NamedTuple

from morpipe.languages import part
from morpipe.languages.parts.finishing import Analysis, Contractions


class Tiers(NamedTuple):
    # What TalkBank writes for a word in %mor, and UD would not. The answer is cached.
    respell: Callable[[Analysis], Analysis] | None = None
    # Tiers hold no forms, so `mor2ud` needs these to say how a word's chunks are spelled.
    proclitics: tuple[str, ...] = ()
    enclitics: tuple[str, ...] = ()
    contractions: Contractions = MappingProxyType({})


tiers_of = part("tiers", Tiers())
