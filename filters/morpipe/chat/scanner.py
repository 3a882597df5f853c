"""From a main tier to the words that %mor counts."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from morpipe.chat.chat_word import ChatWord, read_nonword, read_word
from morpipe.chat.main_tier_tokens import BARE_WORD, COUNTED_MARKS, TERMINATOR, TOKEN
from morpipe.chat.typing_slips import check_pasted, remedy_after, with_chat_terminator
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import RetraceKind, UncountedKind
from morpipe.stream.speech import UNINTELLIGIBLE

MAX_CHARACTERS = 1_000_000
MAX_NESTING = 100

START = attrgetter("start")

_LONGEST_CACHED = 300
_RETRACES: dict[str, RetraceKind] = {
    "/": "repetition",
    "//": "revision",
    "///": "reformulation",
    "/-": "false_start",
    "/?": "retrace",
}
_TIME = re.compile(r"(?<!\d)(\d{1,15})_(\d{1,15})-?\x15")
# Most tiers are bare words and a stop, and need no scanner.
_PLAIN_TIER = re.compile(rf"((?:{BARE_WORD} |, )++)({TERMINATOR})(?: \x15{_TIME.pattern})?")
_BARE_RUN = re.compile(rf" *+((?:{BARE_WORD} )++)")

_Scope = tuple[int, int]  # how many words, and how many uncounted items, came before an element


class MainTier(Struct, gc=False):
    """It may be shared with other utterances of the same text, so it is not to be changed."""

    words: list[str]
    end: str = ""
    time: Sequence[int] = ()
    written: Sequence[ChatWord] = ()  # the words with their marks and places, unless it is plain
    omitted: Sequence[ChatWord] = ()
    uncounted: Sequence[ChatWord] = ()
    retracings: Sequence[tuple[RetraceKind, int, int]] = ()  # the first and last in `uncounted`
    lang: str = ""
    postcodes: Sequence[str] = ()
    comments: Sequence[str] = ()
    retraces: int = 0
    unintelligible: int = 0
    has_marks: bool = False  # whether a word may have a form, a hint, a replacement or a code
    has_stutters: bool = False
    notice: str = ""  # of something that was understood, though it is no CHAT


def scan(text: str, *, ca: bool = False) -> MainTier:
    """Read a main tier, or raise the reason why it cannot be read.

    `<I feeded> [//] &-um I feeded [: fed] them .` has the words `I fed them`. In a `ca`
    file, = latches, > and < mark pace, . and ? mark pitch, and (several words) may be unsure.
    """
    if len(text) > _LONGEST_CACHED:
        return scan_in_full(text, ca=ca)
    if plain := _PLAIN_TIER.fullmatch(text):
        words, end, start, stop = plain.groups()
        return MainTier(words.split(), end, (int(start), int(stop)) if start else ())
    return _scan_once(text, ca)


def scan_in_full(text: str, *, ca: bool) -> MainTier:
    """As `scan`, and always with `written`."""
    if len(text) > MAX_CHARACTERS:
        raise MorpipeError(f"the main tier is over {MAX_CHARACTERS:,} characters long", "split it")
    scanner = _MainTierScanner(ca)
    text, scanner.tier.notice = with_chat_terminator(text, ca)
    done, size, tier = 0, len(text), scanner.tier
    while done < size:
        if not tier.end and (run := _BARE_RUN.match(text, done)):
            scanner.on_run(run)
            done = run.end()
        if not (token := TOKEN.search(text, done)):
            break
        _HANDLERS[token.lastgroup](scanner, token)
        done = token.end()
    return scanner.finish()


@lru_cache(maxsize=1 << 11)
def _scan_once(text: str, ca: bool) -> MainTier:
    """People repeat themselves."""
    return scan_in_full(text, ca=ca)


class _MainTierScanner:
    """One method for each kind of token.

    A code applies to the element before it. As nothing has been read since, that element's
    words are always the last ones, from `scope` on, and so are its uncounted items.
    """

    def __init__(self, ca: bool) -> None:
        self.ca = ca
        self.tier = MainTier([])
        self.words: list[ChatWord] = []  # omitted ones too, until the end
        self.ending: re.Match[str] | None = None
        self.uncounted: list[ChatWord] = []
        self.retracings: list[tuple[RetraceKind, int, int]] = []
        self.postcodes: list[str] = []
        self.comments: list[str] = []
        self.groups: list[_Scope] = []  # where each open < began
        self.unsure: list[_Scope] = []  # and each open ( of a CA file
        self.quotation = (0, 0)
        self.scope: _Scope | None = None
        self.said = ""  # the element, if it was one word
        self.copied = 0

    def finish(self) -> MainTier:
        if self.unsure:
            raise MorpipeError("a ( is never closed", "add its )")
        if self.groups and not self.ca:
            raise MorpipeError("a < is never closed", "add its >")
        tier = self.tier
        tier.postcodes, tier.comments = self.postcodes or (), self.comments or ()
        tier.written = written = [word for word in self.words if word.text]
        tier.words = [word.text for word in written]
        if len(written) < len(self.words):
            tier.omitted = [word for word in self.words if word.omitted]
        if self.uncounted:
            tier.uncounted = sorted(self.uncounted, key=START)
            tier.retracings = self.retracings
        return tier

    def on_run(self, run: re.Match[str]) -> None:
        """Bare words in a row, which is most of any tier."""
        start, words = run.start(1), self.words
        for text in run[1].split():
            stop = start + len(text)
            words.append(ChatWord(text, start, stop))
            start = stop + 1
        self.scope, self.said = (len(words) - 1, len(self.uncounted)), words[-1].text

    def on_word(self, token: re.Match[str]) -> None:
        self.scope = self._here()
        self.said = self._add(_word_of(token))

    on_bare = on_word

    def on_mark(self, token: re.Match[str]) -> None:
        self._add(ChatWord(token[0], *token.span()))

    def on_uncounted(self, token: re.Match[str]) -> None:
        check_pasted(token[0])
        self._begin_element()
        if nonword := read_nonword(token[0], token.start()):
            self.uncounted.append(nonword)
            self.tier.has_stutters |= bool(nonword.stutters)

    def on_end(self, token: re.Match[str]) -> None:
        if self.tier.end and not self.ca:
            problem = f"two terminators, {self.tier.end} and {token[0]}"
            is_dots = token.string.startswith("...", token.start() - 1)
            raise MorpipeError(problem, "write a pause as (...)" if is_dots else "keep one")
        self.tier.end, self.ending = token[0], token

    def on_open(self, token: re.Match[str]) -> None:
        if len(self.groups) == MAX_NESTING:
            raise MorpipeError(f"< groups are nested over {MAX_NESTING} deep")
        self.groups.append(self._here())
        self.scope = None

    def on_close(self, token: re.Match[str]) -> None:
        if self.groups:
            self.scope, self.said = self.groups.pop(), ""
        elif not self.ca:
            raise MorpipeError("a > closes nothing", "add its <")

    def on_quote(self, token: re.Match[str]) -> None:
        self.quotation = self._here()

    def on_unquote(self, token: re.Match[str]) -> None:
        words, uncounted = map(min, self.quotation, self._here())
        self.scope, self.said = (words, uncounted), ""

    def on_bullet(self, token: re.Match[str]) -> None:
        if time := _TIME.search(token[0]):
            self.tier.time = (self.tier.time or [int(time[1])])[0], int(time[2])

    def on_pause(self, token: re.Match[str]) -> None:
        """Old transcripts retrace across pauses and separators, so the scope stands."""
        self.uncounted.append(ChatWord(token[0].strip("()"), *token.span(), kind="pause"))

    def on_silent(self, token: re.Match[str]) -> None:
        """Linkers and separators change nothing."""

    def on_other(self, token: re.Match[str]) -> None:
        character = token[0]
        if self.ca and character == "(":
            self.unsure.append(self._here())
        elif self.unsure and character == ")":
            self._set_aside(self.unsure.pop(), "excluded")
            self._begin_element()
        elif not (self.ca and character == "="):
            near = token.string[max(token.start() - 15, 0) : token.end() + 15].strip()
            fault = "is unpaired" if character in "[]()\x15" else "is out of place"
            raise MorpipeError(f"{character!r} {fault} in {near!r}")

    def on_code(self, token: re.Match[str]) -> None:
        code = token[0][1:-1].strip()
        sign, text = code[:1], code[1:].strip()
        if sign == "%":
            self.comments.append(text)
        if sign == "+":
            self.postcodes.append(text)
        elif sign == "-":
            self.tier.lang = text.lower()
        elif sign == "/" and code not in _RETRACES:
            raise MorpipeError(f"{token[0][:20]} is no retrace code", "use [/] [//] [///] or [/-]")
        elif sign == "/":
            self._retrace(self._scope_of(token), _RETRACES[code])
        elif code == "e":
            self._set_aside(self._scope_of(token), "excluded")
        elif sign == ":" and not code.startswith(("::", ":=")):
            self._replace(token)
        elif self.scope is not None and sign != "^":
            self._annotate(self.scope, (text or "*") if sign == "*" else "")

    def _here(self) -> _Scope:
        return len(self.words), len(self.uncounted)

    def _begin_element(self) -> None:
        self.scope, self.said = self._here(), ""

    def _set_aside(self, scope: _Scope, kind: UncountedKind) -> None:
        for word in self.words[scope[0] :]:
            if word.text and word.text not in COUNTED_MARKS:
                word.kind = kind
                self.uncounted.append(word)
        del self.words[scope[0] :]

    def _retrace(self, scope: _Scope, kind: RetraceKind) -> None:
        self._set_aside(scope, kind)
        self.tier.retraces += 1
        if scope[1] < len(self.uncounted):
            self._count_copies(len(self.uncounted) - scope[1])
            self.retracings.append((kind, scope[1], len(self.uncounted) - 1))

    def _add(self, word: ChatWord) -> str:
        if word.form or word.hint or word.said:
            self.tier.has_marks = True
        if word.stutters:
            self.tier.has_stutters = True
        if word.text.lower() in UNINTELLIGIBLE:
            self.tier.unintelligible += 1
            word.kind = "unintelligible"
            self.uncounted.append(word)
        elif word.text:
            if self.tier.end:
                self._go_on_after_end(word)
            self.words.append(word)
        elif word.omitted:
            self.words.append(word)
        return word.text

    def _go_on_after_end(self, word: ChatWord) -> None:
        if self.ending and not self.ca:
            problem = f"words follow the terminator {self.tier.end}"
            raise MorpipeError(problem, remedy_after(self.ending, word.text))
        self.tier.end = ""

    def _scope_of(self, code: re.Match[str]) -> _Scope:
        if self.scope is None:
            raise MorpipeError(f"{code[0][:20]} has no word before it")
        return self.scope

    def _replace(self, code: re.Match[str]) -> None:
        scope = self._scope_of(code)
        replaced = self.words[scope[0] :]
        said = self.said = self.said or " ".join(word.text for word in replaced if word.text)
        errors = [error for word in replaced for error in word.errors]
        stutters = tuple(stutter for word in replaced for stutter in word.stutters)
        del self.words[scope[0] :]
        if not (replaced or (self.retracings and self.retracings[-1][2] >= scope[1])):
            del self.uncounted[scope[1] :]  # as the gap of `xxx [: dog]`
        for token in TOKEN.finditer(
            code.string, code.start() + code[0].index(":") + 1, code.end() - 1
        ):
            if token.lastgroup in ("bare", "word"):
                word = _word_of(token)
                word.said, word.stutters, stutters = said, stutters, ()
                self._add(word)
            elif token.lastgroup != "uncounted":
                raise MorpipeError(f"the replacement {code[0][:60]} holds more than words")
        self._count_copies(len(said) * (len(self.words) - scope[0]))
        for error in errors:
            self._annotate(scope, error)

    def _annotate(self, scope: _Scope, error: str) -> None:
        if self.said and len(self.words) == scope[0] + 1 and not self.words[-1].said:
            self.words[-1].coded = True
        if error:
            self.tier.has_marks = True
            coded = self.words[scope[0] :] or self.uncounted[scope[1] :]
            self._count_copies(len(error) * len(coded))
            for word in coded:
                if len(word.errors) == MAX_NESTING:
                    raise MorpipeError(f"a word has over {MAX_NESTING} error codes")
                if word.kind != "pause":
                    word.errors += (error,)

    def _count_copies(self, characters: int) -> None:
        """Each word of a group gets a copy of its codes, which could outgrow the tier by far."""
        self.copied += characters
        if self.copied > MAX_CHARACTERS:
            raise MorpipeError(f"the words' codes add up to over {MAX_CHARACTERS:,} characters")


def _word_of(token: re.Match[str]) -> ChatWord:
    check_pasted(token[0])
    return read_word(token[0], token.start())


_HANDLERS: dict[str | None, Callable[[_MainTierScanner, re.Match[str]], None]] = {
    kind: getattr(_MainTierScanner, f"on_{kind}") for kind in TOKEN.groupindex
}
