"""The tokenizer: the pipeline's tokens, mostly without running it.

Text repeats itself. Where the options allow, a line is cut at its spaces and the printed form of
each word is remembered. A new word such as `(it's)` is often old runs of letters in an old frame,
`(a'a)`. Joiners go on the frame, so each run is printed as if it stood alone.

Words are remembered in UTF-8: bytes take less memory than `str`, and split and join faster.
"""

import regex

from morpipe.text.cache import Cache
from morpipe.text.letter_runs import is_run, split_at_runs
from morpipe.text.reserved import CLOSE, OPEN
from morpipe.text.token_pipeline import TokenPipeline
from morpipe.text.token_settings import TokenSettings
from morpipe.text.tokens import WORD, TextToken

_CACHE_SIZE = 14_000_000  # about 400,000 words
_STARTS_WITH_MARK = regex.compile(r"[\x00-\x1f\ufeff]*+\pM")
_SLOT = TextToken("a", WORD)


class _NeedsContext(Exception):
    """The tokens of this word depend on its neighbours."""


class LineTokenizer:
    """`LineTokenizer(TokenSettings(joiner_annotate=True)).tokens("Go!")` is `["Go", "￭!"]`."""

    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        self._pipeline = TokenPipeline(options)
        self._words = Cache(self._word, _CACHE_SIZE)
        self._frames = Cache(self._frame, _CACHE_SIZE // 40)
        self._opening_words = Cache(self._opening_word, _CACHE_SIZE // 10)
        self._goes_by_words = _words_are_independent(options)
        self._has_frames = options.mode in ("conservative", "aggressive")
        self._has_frames &= not options.spacer_annotate
        self._seam = _plain_seam(options)
        self._cut = cutter.split if (cutter := self._pipeline.cutter) else None

    def tokens(self, text: str, number: int = 0) -> list[str]:
        """`number` is the line's place in the input, from which dropout takes its chances."""
        line = self._by_words(text)
        return line.decode().split(" ") if line else self._pipeline.tokens(text, number)

    def line(self, text: str, number: int = 0) -> bytes:
        """The same, joined by spaces, in UTF-8."""
        return self._by_words(text) or " ".join(self._pipeline.tokens(text, number)).encode()

    def _by_words(self, text: str) -> bytes | None:
        options = self.options
        if not self._goes_by_words or (options.lossless and (" " not in text or text[0] == "{")):
            return None
        parts = text.encode().split(b" ")
        words = iter(parts) if options.lossless else filter(None, parts)
        try:
            if options.spacer_annotate:
                opening = self._opening_words[next(words, b"")]
                return b" ".join([opening, *map(self._words.__getitem__, words)])
            return b" ".join(map(self._words.__getitem__, words))
        except _NeedsContext:
            return None

    def _word(self, data: bytes) -> bytes:
        word = data.decode()
        if word.isalpha() or is_run(word):
            if self._seam:
                pieces = self._cut(word) if self._cut else [word]
                return self._seam.join(pieces).encode() if len(pieces) > 1 else data
        elif self._has_frames:
            parts = split_at_runs(word)
            if parts[1:] and (frame := self._frames[_SLOT.text.join(parts[::2])]):
                return frame % tuple(map(self._words.__getitem__, map(str.encode, parts[1::2])))
        return self._pipeline.finish(self._split(word)).encode()

    def _opening_word(self, data: bytes) -> bytes:
        return self._pipeline.finish(self._split(data.decode()), opens_line=True).encode()

    def _frame(self, frame: str) -> bytes | None:
        """The printed frame with `%s` for each run, if each is a token of its own."""
        tokens = self._split(frame)
        if tokens.count(_SLOT) != frame.count(_SLOT.text):
            return None
        finish = self._pipeline.finish
        printed = ("%s" if t == _SLOT else finish([t]).replace("%", "%%") for t in tokens)
        return " ".join(printed).encode()

    def _split(self, word: str) -> list[TextToken]:
        tokens = self._pipeline.split(word)
        if not tokens or _STARTS_WITH_MARK.match(word) or word.rfind(OPEN) > word.rfind(CLOSE):
            raise _NeedsContext
        return tokens


def _words_are_independent(options: TokenSettings) -> bool:
    """Whether a word has the same tokens wherever it stands, and none of them holds a space."""
    return options.mode != "none" and not (
        options.soft_case_regions
        or options.support_prior_joiners
        or options.with_separators
        or options.bpe_dropout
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
