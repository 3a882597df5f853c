"""What a tagger is asked and must answer, and how a language holds any tagger to its rules."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Protocol

from morpipe.languages import part
from morpipe.stream.records import UdWord
from morpipe.ud.hints import hinted_upos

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
    said: tuple[tuple[int, str], ...] = ()  # for each word that replaces another, by its index


class TaggerModel(Protocol):
    @property
    def name(self) -> str:
        """A short and stable name for the tagger and its weights."""

    @property
    def corrected(self) -> frozenset[str]:
        """The words that a user has taught it, which the rules of a language must leave alone."""

    def tag(self, utterances: Sequence[UtteranceToTag]) -> Sequence[list[UdWord]]:
        """New UD words for each utterance: each has its `word`, and the last is the `end`."""


class StanzaHabits(NamedTuple):
    """Where Stanza's models of a language need more than its catalogue says."""

    stand_in: str = ""  # Stanza's name for the nearest language, if it lacks this one
    bundled: str = ""  # the name of the package that comes with morpipe
    expander: str = ""  # the model of multi-word tokens to prefer to the default package's
    clitics: tuple[str, ...] = ()  # if any, they say which words are cut, and not the tokenizer
    lemmas: Mapping[tuple[str, str], str] = MappingProxyType({})  # by form and XPOS


class Tagging(NamedTuple):
    amend: Callable[[TaggerModel], TaggerModel] = lambda model: model  # puts rules around a model
    # A word's pieces, from the word and the pieces that the fast tagger's model chose.
    recut: Callable[[str, list[str]], list[str]] | None = None
    unspaced: bool = False  # whether it is written without spaces, so that a model may find words
    stanza: StanzaHabits = StanzaHabits()


tagging_of = part("tagging", Tagging())
