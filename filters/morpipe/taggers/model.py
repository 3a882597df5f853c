"""What a tagger is asked, and what it must answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.ud.hints import hinted_upos

UNSPACED = frozenset({"zho", "yue", "lzh", "jpn"})  # whose words a `WordFinder` may find

# Other special forms say how a word came about, not what it does: `choochoo@o` may be a noun.
_UPOS_OF_FORMS = {"i": "INTJ", "fp": "INTJ", "l": "NOUN", "ls": "NOUN", "k": "NOUN", "q": "NOUN"}


class WordCue(NamedTuple):
    """What the transcriber noted about a word, as far as it may matter to a tagger."""

    word: int
    form: str = ""  # the special form: `o` for moo@o
    hint: str = ""  # `n` for fly$n
    foreign: bool = False
    fixed: str = ""  # the UPOS that a rule of `--fixes` gave it
    uncut: bool = False  # it is one UD word, as a rule left it

    @property
    def whole(self) -> bool:
        """Whether the word has no parts to find, as when it is outside the language."""
        return bool(self.form) or self.foreign or self.uncut

    @property
    def upos(self) -> str | None:
        """The UPOS that the word must be given, if any."""
        return self.fixed or hinted_upos(self.hint) or _UPOS_OF_FORMS.get(self.form)


def host_of(forms: Sequence[str]) -> int:
    """The piece that a cue is about, as clitics lean on it: `do` in `don't`, `eau` in `l'eau`."""
    return max(range(len(forms)), key=lambda at: ("'" not in forms[at], len(forms[at])))


class UtteranceToTag(NamedTuple):
    """All that an analysis depends on. There is at least one word; `end` is `.`, `?` or `!`."""

    words: tuple[str, ...]
    end: str = "."
    cues: tuple[WordCue, ...] = ()
    transcribed: bool = False  # from CHAT, whose conventions prose does not keep


class TaggerModel(Protocol):
    @property
    def name(self) -> str:
        """A short and stable name for the tagger and its weights."""

    @property
    def corrected(self) -> frozenset[str]:
        """The words that a user has taught it, which the rules of a language must leave alone."""

    def tag(self, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        """New UD words for each utterance: each has its `word`, and the last is the `end`."""


@runtime_checkable
class WordFinder(Protocol):
    """A model that can find the words of a script that is written without spaces."""

    def segment(self, texts: Sequence[str]) -> list[list[str]]:
        """The words of each text, which together spell it."""


class NoModel(MorpipeError):
    """The tagger has nothing for this language, on any machine."""


ModelLoader = Callable[[str], TaggerModel]  # from an ISO 639-3 code
