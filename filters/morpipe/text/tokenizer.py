"""One line into tokens: split, segment, lowercase, cut into subwords, annotate."""

from functools import partial
from random import Random

import regex

from morpipe.text.cache import Cache
from morpipe.text.casing import add_markup, label_of, lower
from morpipe.text.options import Options
from morpipe.text.pieces import Cutter
from morpipe.text.reserved import CLOSE, OPEN, SPACER, escape
from morpipe.text.segmenting import Segmenter
from morpipe.text.spelling import Speller
from morpipe.text.splitting import Splitter, is_plain_word
from morpipe.text.tokens import PROTECTED, Token

_CACHE_SIZE = 3_000_000  # about 130,000 words
_STARTS_WITH_MARK = regex.compile(r"[\x00-\x1f\ufeff]*+\pM")
_STARTS_LIKE_A_RECORD = regex.compile(r'\{\s*+"')


class _NeedsContext(Exception):
    """The tokens of this word depend on its neighbours."""


class Tokenizer:
    """`Tokenizer(Options(joiner_annotate=True)).tokens("Go!")` is `["Go", "￭!"]`.

    Text repeats its words, so where the options allow it a line is cut at its spaces and the
    printed form of each word is remembered.
    """

    def __init__(self, options: Options) -> None:
        self.options = options
        self._splitter = Splitter(options)
        self._segmenter = Segmenter(options) if options.segments else None
        self._cutter = Cutter(options) if options.bpe_model else None
        self._speller = Speller(options)
        self._words = Cache(self._word, _CACHE_SIZE)
        self._opening_words = Cache(partial(self._word, opens_line=True), _CACHE_SIZE // 8)
        self._goes_by_words = options.mode != "none" and not (
            options.soft_case_regions
            or options.support_prior_joiners
            or options.with_separators
            or options.no_substitution
            or options.bpe_dropout
        )
        self._seam = _plain_seam(options)

    def tokens(self, text: str, number: int = 0) -> list[str]:
        """`number` is the line's place in the input, from which dropout takes its chances."""
        line = self._by_words(text)
        return self.whole(text, number) if line is None else line.split(" ")

    def line(self, text: str, number: int = 0) -> str:
        """The same, joined by spaces."""
        return self._by_words(text) or " ".join(self.whole(text, number))

    def whole(self, text: str, number: int = 0) -> list[str]:
        """The tokens without the shortcut through words."""
        options = self.options
        random = Random(f"{options.seed} {number}") if options.bpe_dropout else None
        tokens = self._analyse(text, random)
        printed = self._speller.spell(tokens, opens_line=True)
        if not options.lossless:
            return printed
        # With no spacer at all, `Go !` would not show which kind of annotation it has.
        if options.spacer_annotate and tokens[1:] and all(t[0] != SPACER for t in printed):
            printed = self._speller.spell(tokens, opens_line=False)
        if options.keeps_words_whole and _STARTS_LIKE_A_RECORD.match(" ".join(printed[:2])):
            printed[0] = escape("{") + printed[0][1:]
        return printed

    def _by_words(self, text: str) -> str | None:
        if not self._goes_by_words:
            return None
        words = text.split(" ")
        if self.options.lossless:
            if len(words) == 1 or text[0] == "{":
                return None
        elif "" in words:
            words = list(filter(None, words))
        try:
            if self.options.spacer_annotate and words:
                opening = self._opening_words[words[0]]
                return " ".join([opening, *map(self._words.__getitem__, words[1:])])
            return " ".join(map(self._words.__getitem__, words)) or None
        except _NeedsContext:
            return None

    def _word(self, word: str, opens_line: bool = False) -> str:
        if self._seam and is_plain_word(word):  # most words, and none of the steps applies
            return self._seam.join(self._cutter.split(word)) if self._cutter else word
        if _STARTS_WITH_MARK.match(word) or word.rfind(OPEN) > word.rfind(CLOSE):
            raise _NeedsContext
        if not (tokens := self._analyse(word)):
            raise _NeedsContext
        return " ".join(self._speller.spell(tokens, opens_line=opens_line))

    def _analyse(self, text: str, random: Random | None = None) -> list[Token]:
        options = self.options
        tokens = self._splitter.split(text)
        if self._segmenter:
            tokens = self._segmenter.segment(tokens)
        if options.lowercases:
            for token in tokens:
                if token.kind != PROTECTED:
                    token.original, token.case = token.text, label_of(token.text)
                    token.text = lower(token.text, options.lang)
        if self._cutter:
            tokens = self._cutter.cut(tokens, random)
        if options.case_markup:
            add_markup(tokens, options.soft_case_regions)
        return tokens


def _plain_seam(options: Options) -> str:
    """What stands between the pieces of a run of letters, if nothing else is done to one."""
    if options.mode == "char" or options.segments or options.lowercases:
        return ""
    if options.spacer_annotate or options.vocabulary:
        return ""
    if not options.joiner_annotate:
        return " "
    return f" {options.joiner} " if options.joiner_new else f"{options.joiner} "
