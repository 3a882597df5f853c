"""From a main tier to the words that %mor counts."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from morpipe.chat.lexer import TOKEN
from morpipe.chat.words import UNINTELLIGIBLE, ChatWord, read_word
from morpipe.stream.errors import MorpipeError

MAX_CHARACTERS = 1_000_000
MAX_NESTING = 100

_RETRACES = frozenset({"/", "//", "///", "/-", "/?"})
# Most tiers are bare words and a stop, and need no scanner. `xxx` and its like are not words.
_PLAIN_WORD = re.compile("[A-Za-z'_-]+")
_PLAIN_TIER = re.compile(f"(?:(?![xXyYwW]{{2}}){_PLAIN_WORD.pattern} )+([.?!])")
_TIME = re.compile(r"(?<!\d)(\d{1,15})_(\d{1,15})-?\x15")


@dataclass(slots=True)
class MainTier:
    words: list[ChatWord] = field(default_factory=list)
    end: str = ""
    lang: str = ""
    time: list[int] = field(default_factory=list)
    postcodes: list[str] = field(default_factory=list)
    retraces: int = 0
    unintelligible: int = 0


def scan(text: str, *, ca: bool = False) -> MainTier:
    """Read a main tier, or raise the reason why it cannot be read.

    `<I feeded> [//] &-um I feeded [: fed] them .` has the words `I fed them`. In a `ca`
    file, = latches, > and < mark pace, . and ? mark pitch, and (several words) may be unsure.
    """
    if len(text) > MAX_CHARACTERS:
        raise MorpipeError(f"the main tier is over {MAX_CHARACTERS:,} characters long", "split it")
    if plain := _PLAIN_TIER.fullmatch(text):
        words = [ChatWord(word[0], *word.span()) for word in _PLAIN_WORD.finditer(text)]
        return MainTier(words, plain[1])
    scanner = _Scanner(ca)
    for token in TOKEN.finditer(text):
        _HANDLERS[token.lastgroup](scanner, token)
    if scanner.unsure:
        raise MorpipeError("a ( is never closed", "add its )")
    if scanner.groups and not ca:
        raise MorpipeError("a < is never closed", "add its >")
    return scanner.tier


class _Scanner:
    """One method for each kind of token.

    A code applies to the element before it. As nothing has been read since, that element's
    words are always the last ones, from `scope` on.
    """

    def __init__(self, ca: bool) -> None:
        self.ca = ca
        self.tier = MainTier()
        self.words = self.tier.words
        self.groups: list[int] = []  # where each open < began
        self.unsure: list[int] = []  # and each open ( of a CA file
        self.quotation = 0
        self.scope: int | None = None
        self.said = ""  # the element, if it was one word
        self.copied = 0

    def on_word(self, token: re.Match[str]) -> None:
        self.scope = len(self.words)
        self.said = self._add(read_word(token[0], token.start()))

    def on_mark(self, token: re.Match[str]) -> None:
        self._add(ChatWord(token[0], *token.span()))

    def on_uncounted(self, token: re.Match[str]) -> None:
        self._begin_element()

    def on_end(self, token: re.Match[str]) -> None:
        if self.tier.end and not self.ca:
            raise MorpipeError(f"two terminators, {self.tier.end} and {token[0]}", "keep one")
        self.tier.end = token[0]

    def on_open(self, token: re.Match[str]) -> None:
        if len(self.groups) == MAX_NESTING:
            raise MorpipeError(f"< groups are nested over {MAX_NESTING} deep")
        self.groups.append(len(self.words))
        self.scope = None

    def on_close(self, token: re.Match[str]) -> None:
        if self.groups:
            self.scope, self.said = self.groups.pop(), ""
        elif not self.ca:
            raise MorpipeError("a > closes nothing", "add its <")

    def on_quote(self, token: re.Match[str]) -> None:
        self.quotation = len(self.words)

    def on_unquote(self, token: re.Match[str]) -> None:
        self.scope, self.said = min(self.quotation, len(self.words)), ""

    def on_bullet(self, token: re.Match[str]) -> None:
        if time := _TIME.search(token[0]):
            self.tier.time = [(self.tier.time or [int(time[1])])[0], int(time[2])]

    def on_pause(self, token: re.Match[str]) -> None:
        """Old transcripts retrace across pauses and separators, so the scope stands."""

    on_silent = on_pause

    def on_other(self, token: re.Match[str]) -> None:
        character = token[0]
        if self.ca and character == "(":
            self.unsure.append(len(self.words))
        elif self.unsure and character == ")":
            del self.words[self.unsure.pop() :]
            self._begin_element()
        elif not (self.ca and character == "="):
            near = token.string[max(token.start() - 15, 0) : token.end() + 15].strip()
            fault = "is unpaired" if character in "[]()\x15" else "is out of place"
            raise MorpipeError(f"{character!r} {fault} in {near!r}")

    def on_code(self, token: re.Match[str]) -> None:
        code = token[0][1:-1].strip()
        sign, text = code[:1], code[1:].strip()
        if sign == "+":
            self.tier.postcodes.append(text)
        elif sign == "-":
            self.tier.lang = text.lower()
        elif sign == "/" and code not in _RETRACES:
            raise MorpipeError(f"{token[0][:20]} is no retrace code", "use [/] [//] [///] or [/-]")
        elif sign == "/" or code == "e":
            del self.words[self._scope_of(token) :]
            self.tier.retraces += sign == "/"
        elif sign == ":" and not code.startswith(("::", ":=")):
            self._replace(token)
        elif self.scope is not None and sign != "^":
            self._annotate(self.scope, (text or "*") if sign == "*" else "")

    def _begin_element(self) -> None:
        self.scope, self.said = len(self.words), ""

    def _add(self, word: ChatWord) -> str:
        if word.text.lower() in UNINTELLIGIBLE:
            self.tier.unintelligible += 1
        elif word.text:
            if self.tier.end:
                self._go_on_after_end()
            self.words.append(word)
        return word.text

    def _go_on_after_end(self) -> None:
        if not self.ca:
            problem = f"words follow the terminator {self.tier.end}"
            raise MorpipeError(problem, "make them an utterance of their own")
        self.tier.end = ""

    def _scope_of(self, code: re.Match[str]) -> int:
        if self.scope is None:
            raise MorpipeError(f"{code[0][:20]} has no word before it")
        return self.scope

    def _replace(self, code: re.Match[str]) -> None:
        scope = self._scope_of(code)
        said = self.said = self.said or " ".join(word.text for word in self.words[scope:])
        errors = [error for word in self.words[scope:] for error in word.errors]
        del self.words[scope:]
        for token in TOKEN.finditer(
            code.string, code.start() + code[0].index(":") + 1, code.end() - 1
        ):
            if token.lastgroup == "word":
                word = read_word(token[0], token.start())
                word.said = said
                self._add(word)
            elif token.lastgroup != "uncounted":
                raise MorpipeError(f"the replacement {code[0][:60]} holds more than words")
        self._count_copies(len(said) * (len(self.words) - scope))
        for error in errors:
            self._annotate(scope, error)

    def _annotate(self, scope: int, error: str) -> None:
        if self.said and len(self.words) == scope + 1 and not self.words[scope].said:
            self.words[scope].coded = True
        if error:
            self._count_copies(len(error) * (len(self.words) - scope))
            for word in self.words[scope:]:
                if len(word.errors) == MAX_NESTING:
                    raise MorpipeError(f"a word has over {MAX_NESTING} error codes")
                word.errors += (error,)

    def _count_copies(self, characters: int) -> None:
        """Each word of a group gets a copy of its codes, which could outgrow the tier by far."""
        self.copied += characters
        if self.copied > MAX_CHARACTERS:
            raise MorpipeError(f"the words' codes add up to over {MAX_CHARACTERS:,} characters")


_HANDLERS: dict[str | None, Callable[[_Scanner, re.Match[str]], None]] = {
    kind: getattr(_Scanner, f"on_{kind}") for kind in TOKEN.groupindex
}
