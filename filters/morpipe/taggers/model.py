"""How a stage comes by a model, and what else a model may be able to do."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from morpipe.languages.parts.tagging import TaggerModel
from morpipe.stream.errors import MorpipeError


@runtime_checkable
class WordFinder(Protocol):
    """A model that can find the words of a script that is written without spaces."""

    def segment(self, texts: Sequence[str]) -> list[list[str]]:
        """The words of each text, which together spell it."""


class NoModel(MorpipeError):
    """The tagger has nothing for this language, on any machine."""


ModelLoader = Callable[[str], TaggerModel]  # from an ISO 639-3 code
