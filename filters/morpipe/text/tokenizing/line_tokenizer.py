"""Lines into printed tokens: the pipeline's, mostly without running it.

Text repeats itself. Where the options allow, lines are cut at their spaces and the printed form
of each word is remembered. A new word such as `(it's)` is often old runs of letters in an old
frame, `(a'a)`. Joiners go on the frame, so each run is printed as if it stood alone.

Each step is one call over all the words of a batch, as a Python loop would take longer than the
step. Words are kept in UTF-8: bytes take less memory than `str`, and split and join faster.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, count, repeat
from operator import is_
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, TypeVar

import regex
from more_itertools import chunked

from morpipe.text.tokenizing.letter_runs import is_run, split_at_runs
from morpipe.text.tokenizing.normal_forms import compose
from morpipe.text.tokenizing.placeholders import PROTECTED_PATTERN
from morpipe.text.tokenizing.reserved import CLOSE, OPEN
from morpipe.text.tokenizing.token_pipeline import TokenPipeline
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import WORD, TextToken

if TYPE_CHECKING:
    from morpipe.text.tokenizing.printed_words import PrintedWords

PrintedText = TypeVar("PrintedText", str, bytes)

BATCH_CHARACTERS = 200_000  # enough for the new words of a batch to be merged in bulk
_WORD_BYTES = 70_000_000  # about 400,000 words
_FRAME_BYTES = 5_000_000
_ENTRY_BYTES = 130  # what a remembered word takes beside its letters
_BULK_BYTES = 20_000  # from which on arrays are quicker than a dictionary
_LONG_LINE = 200_000
_STRETCHES_AT_ONCE = 20_000

# Bytes that UTF-8 never has.
_BREAK = b"\xfd"  # between lines, or between frames
_OPENING = b"\xfe"  # before a line's first word, which has no spacer
_IN_CONTEXT = b"\xfa"  # for a word whose tokens depend on its neighbours
_NEW = b"\xfb"  # for a word that is yet to be printed
_UNFRAMED = b"\xfc"  # for a word in which a run of letters is not a token of its own

_SLOT = TextToken("a", WORD)
_STARTS_WITH_MARK = regex.compile(r"[\x00-\x1f\ufeff]*+\pM")
_PLAIN_GAP = regex.compile(rf"{PROTECTED_PATTERN}(*SKIP)(*FAIL)|(?<=\pL) (?=\pL)")


class MergeDropout(NamedTuple):
    """A line's draws depend on the seed and its place in the input, and on nothing else."""

    chance: float
    seed: int


class LineTokenizer:
    """`LineTokenizer(TokenSettings(joiner_annotate=True)).tokens("Go!")` is `["Go", "￭!"]`."""

    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        self.pipeline = TokenPipeline(options)
        self._words = _PrintedCache[bytes](_WORD_BYTES)
        self._frames = _PrintedCache[str](_FRAME_BYTES)
        self._dropout = MergeDropout(options.bpe_dropout, options.seed)
        self._goes_by_words = _words_are_independent(options)
        self._has_frames = options.mode in ("conservative", "aggressive")
        self._has_frames &= not options.spacer_annotate
        self._seam = _plain_seam(options)

    def __reduce__(self) -> tuple[type[Self], tuple[TokenSettings]]:
        """A copy has the codes, which may have come through a pipe, and no remembered words."""
        codes = subwords.codes if (subwords := self.pipeline.subwords) else ""
        return type(self), (replace(self.options, bpe_model=codes),)

    def tokens(self, text: str, number: int = 0) -> list[str]:
        return self.token_lists([text], number)[0]

    def token_lists(
        self, texts: Sequence[str], first: int = 0, dropout: MergeDropout | None = None
    ) -> list[list[str]]:
        """`first` is the first line's place in the input. `dropout` overrules the options."""
        chance, seed = dropout or self._dropout
        texts = self._composed(texts)
        if chance:
            return [
                self.pipeline.tokens(text, chance, Random(f"{seed} {number}"))
                for number, text in enumerate(texts, first)
            ]
        # Without substitution, a protected sequence keeps its spaces.
        if not self._goes_by_words or self.options.no_substitution:
            return list(map(self.pipeline.tokens, texts))
        return [line.decode().split(" ") if line else [] for line in self._lines(texts)]

    def lines(self, texts: Sequence[str], first: int = 0) -> list[bytes]:
        """The same, joined by spaces, in UTF-8."""
        if self._dropout.chance or not self._goes_by_words:
            return [" ".join(tokens).encode() for tokens in self.token_lists(texts, first)]
        return self._lines(self._composed(texts))

    def _composed(self, texts: Sequence[str]) -> Sequence[str]:
        return list(map(compose, texts)) if self.options.compose else texts

    def _lines(self, texts: Sequence[str]) -> list[bytes]:
        if max(map(len, texts), default=0) > _LONG_LINE and not self.options.spacer_annotate:
            return list(map(self._long_line, texts))
        return self._short_lines(texts)

    def _long_line(self, text: str) -> bytes:
        """Stretch by stretch, which bounds the memory, and what has to be cut in context."""
        stretches = chunked(_PLAIN_GAP.splititer(text), _STRETCHES_AT_ONCE)
        return b" ".join([b" ".join(self._short_lines(some)) for some in stretches])

    def _short_lines(self, texts: Sequence[str]) -> list[bytes]:
        return [
            " ".join(self.pipeline.tokens(text)).encode() if _IN_CONTEXT[0] in line else line
            for text, line in zip(texts, self._by_words(texts), strict=True)
        ]

    def _by_words(self, texts: Sequence[str]) -> list[bytes]:
        options = self.options
        opening = _OPENING if options.spacer_annotate else b""
        data = opening + (b" %b %b" % (_BREAK, opening)).join(map(str.encode, texts))
        if len(data) >= _BULK_BYTES:
            printed = b" " + self._bulk_words.replace(data + b" ")
        else:
            words = data.split(b" ")
            words = words if options.lossless else list(filter(None, words))
            printed = b" ".join([b"", *self._words.of(words, self._print_words), b""])
        lines = [line[1:-1] for line in printed.split(_BREAK)] if texts else []
        if options.lossless and (options.spacer_annotate or options.keeps_words_whole):
            for at, text in enumerate(texts):
                if " " not in text or text[0] == "{":  # see TokenPipeline.tokens
                    lines[at] = _IN_CONTEXT
        return lines

    @cached_property
    def _bulk_words(self) -> "PrintedWords":
        from morpipe.text.tokenizing.printed_words import PrintedWords  # numpy is slow to import

        return PrintedWords(self._print_words, keeps_empty=self.options.lossless)

    def _print_words(self, words: list[bytes]) -> list[bytes]:
        """No two of the words are the same."""
        if _BREAK in words:
            at = words.index(_BREAK)
            printed = self._print_words(others) if (others := words[:at] + words[at + 1 :]) else []
            return [*printed[:at], _BREAK, *printed[at:]]
        if not self._has_frames:
            return self._print_each(words)
        parts = split_at_runs(b" ".join(words).decode())
        frames = self._frames.of(_SLOT.text.join(parts[::2]).split(" "), self._print_frames)
        printed = (_BREAK.join(frames) % tuple(self._print_runs(parts[1::2]))).split(_BREAK)
        for at in compress(count(), map(_UNFRAMED.__eq__, printed)):
            printed[at] = self._print_word(words[at])
        return printed

    def _print_runs(self, runs: list[str]) -> Iterable[bytes]:
        if not self._seam:
            return self._words.of(list(map(str.encode, runs)), self._print_each)
        if cutter := self.pipeline.cutter:
            runs = cutter.cut_runs(runs, self._seam)
        return map(str.encode, runs)

    def _print_each(self, words: list[bytes]) -> list[bytes]:
        return list(map(self._print_word, words))

    def _print_frames(self, frames: list[str]) -> list[bytes]:
        return list(map(self._print_frame, frames))

    def _print_frame(self, frame: str) -> bytes:
        """The printed frame with `%s` for each run, if each is a token of its own."""
        runs = frame.count(_SLOT.text)
        tokens = self._split(frame) if runs else []
        if not tokens or tokens.count(_SLOT) != runs:
            return _UNFRAMED + b"%.0s" * runs
        finish = self.pipeline.finish
        printed = ("%s" if t == _SLOT else finish([t]).replace("%", "%%") for t in tokens)
        return " ".join(printed).encode()

    def _print_word(self, data: bytes) -> bytes:
        word = data.removeprefix(_OPENING).decode()
        if self._seam and is_run(word):
            return b"".join(self._print_runs([word]))
        if not (tokens := self._split(word)):
            return _IN_CONTEXT
        return self.pipeline.finish(tokens, opens_line=data.startswith(_OPENING)).encode()

    def _split(self, word: str) -> list[TextToken]:
        """The first cuts of a word, or none if they depend on its neighbours."""
        if _STARTS_WITH_MARK.match(word) or word.rfind(OPEN) > word.rfind(CLOSE):
            return []
        return self.pipeline.split(word)


class _PrintedCache(Generic[PrintedText]):
    """What has been printed so far. Past `size` bytes it forgets all."""

    def __init__(self, size: int) -> None:
        self._size = self._room = size
        self._known: dict[PrintedText, bytes] = {}

    def of(
        self, texts: list[PrintedText], print_all: Callable[[list[PrintedText]], list[bytes]]
    ) -> list[bytes]:
        """Each text as printed. Those that are new go to `print_all` together."""
        printed = list(map(self._known.get, texts, repeat(_NEW)))
        if places := list(compress(count(), map(is_, printed, repeat(_NEW)))):
            new = list(dict.fromkeys(map(texts.__getitem__, places)))
            self._remember(fresh := dict(zip(new, print_all(new), strict=True)))
            for at in places:
                printed[at] = fresh[texts[at]]
        return printed

    def _remember(self, fresh: dict[PrintedText, bytes]) -> None:
        if self._room < 0:
            self._known, self._room = {}, self._size
        before = len(self._known)
        self._known.update(fresh)
        letters = sum(map(len, fresh)) + sum(map(len, fresh.values()))
        self._room -= (len(self._known) - before) * (_ENTRY_BYTES + letters // len(fresh))


def _words_are_independent(options: TokenSettings) -> bool:
    """Whether a word has the same tokens wherever it stands, and none of them holds a space."""
    return options.mode != "none" and not (
        options.soft_case_regions or options.support_prior_joiners or options.with_separators
    )


def _plain_seam(options: TokenSettings) -> str:
    """What stands between the pieces of a run of letters, if nothing else is done to one."""
    if options.mode == "char" or options.segments or options.lowercases:
        return ""
    if options.spacer_annotate or options.vocabulary:
        return ""
    if not options.joiner_annotate:
        return " "
    return f" {options.joiner} " if options.joiner_new else f"{options.joiner} "
