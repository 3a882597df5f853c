"""What a tagger is asked, and what it must answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord


class Cue(NamedTuple):
    """What the transcriber noted about a word, as far as it may matter to a tagger."""

    word: int
    form: str = ""  # the special form: `o` for moo@o
    hint: str = ""  # `n` for fly$n
    foreign: bool = False

    @property
    def whole(self) -> bool:
        """Whether the word is outside the language, so that it has no parts to find."""
        return bool(self.form) or self.foreign


class Utterance(NamedTuple):
    """All that an analysis depends on. There is at least one word; `end` is `.`, `?` or `!`."""

    words: tuple[str, ...]
    end: str = "."
    cues: tuple[Cue, ...] = ()
    transcribed: bool = False  # from CHAT, whose conventions prose does not keep


class Model(Protocol):
    @property
    def name(self) -> str:
        """A short and stable name for the tagger and its weights."""

    def tag(self, utterances: Sequence[Utterance]) -> list[list[UdWord]]:
        """New UD words for each utterance: each has its `word`, and the last is the `end`."""


@runtime_checkable
class WordFinder(Protocol):
    """A model that can find the words of a script that is written without spaces."""

    def segment(self, texts: Sequence[str]) -> list[list[str]]:
        """The words of each text, which together spell it."""


class NoModel(MorpipeError):
    """The tagger has nothing for this language, on any machine."""


Loader = Callable[[str], Model]  # from an ISO 639-3 code
