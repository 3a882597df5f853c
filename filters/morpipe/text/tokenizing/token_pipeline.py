"""The steps from a line to its tokens: split, segment, lowercase, cut into subwords, spell."""

from random import Random

import regex

from morpipe.text.tokenizing.casing import add_markup, cased_letters, label_of, lower
from morpipe.text.tokenizing.extra_cuts import ExtraCutter
from morpipe.text.tokenizing.pieces import PieceCutter
from morpipe.text.tokenizing.reserved import SPACER, escape
from morpipe.text.tokenizing.splitting import LineSplitter
from morpipe.text.tokenizing.token_printing import TokenPrinter
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import PROTECTED, TextToken

_STARTS_LIKE_A_RECORD = regex.compile(r'\{\s*+"')


class TokenPipeline:
    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        first_cuts = LineSplitter(options)
        self.split, self.places = first_cuts.split, first_cuts.places
        self.cutter = PieceCutter(options) if options.bpe_model else None
        self.subwords = self.cutter.splitter if self.cutter else None
        self._segmenter = ExtraCutter(options) if options.segments else None
        self._speller = TokenPrinter(options)

    def tokens(self, text: str, dropout: float = 0.0, random: Random | None = None) -> list[str]:
        """`random` draws the merges to drop."""
        options = self.options
        tokens = self._refine(self.split(text), dropout, random)
        printed = self._speller.spell(tokens, opens_line=True)
        if not options.lossless:
            return printed
        # With no spacer at all, `Go !` would not show which kind of annotation it has.
        if options.spacer_annotate and tokens[1:] and all(t[0] != SPACER for t in printed):
            printed = self._speller.spell(tokens, opens_line=False)
        if options.keeps_words_whole and _STARTS_LIKE_A_RECORD.match(" ".join(printed[:2])):
            printed[0] = escape("{") + printed[0][1:]
        return printed

    def finish(self, tokens: list[TextToken], *, opens_line: bool = False) -> str:
        """The printed form of some of a line's first cuts."""
        return " ".join(self._speller.spell(self._refine(tokens), opens_line=opens_line))

    def _refine(
        self, tokens: list[TextToken], dropout: float = 0.0, random: Random | None = None
    ) -> list[TextToken]:
        options = self.options
        if self._segmenter:
            tokens = self._segmenter.segment(tokens)
        if options.lowercases:
            for token in tokens:
                self._lowercase(token)
        if self.cutter:
            tokens = self.cutter.cut(tokens, dropout, random)
        if options.case_markup:
            add_markup(tokens, options.soft_case_regions)
        return tokens

    def _lowercase(self, token: TextToken) -> None:
        if token.kind == PROTECTED:
            return
        token.original, token.case = token.text, label_of(token.text)
        token.text = lower(token.text, self.options.lang)
        # M comes back as C, so a word such as `iPad` needs fewer escapes under L.
        if self.options.lossless and token.case == "M":
            token.case = "L" if cased_letters(token.original)[0].islower() else "M"
