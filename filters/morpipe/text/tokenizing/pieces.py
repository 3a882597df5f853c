"""Tokens cut into the pieces that a codes file gives."""

import re
from collections.abc import Callable
from functools import lru_cache
from os import fspath
from random import Random

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import read_lines
from morpipe.subword.codes import EdgeMarkers, MergeCodes
from morpipe.subword.codes_file import read_codes
from morpipe.subword.splitter import SubwordSplitter
from morpipe.text.tokenizing.casing import cased_letters, label_of
from morpipe.text.tokenizing.reserved import SPACER
from morpipe.text.tokenizing.splitting import check_length
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import (
    LONGEST_REMEMBERED,
    OTHER,
    PROTECTED,
    REMEMBERED_TOKENS,
    SEPARATOR,
    TextToken,
)

_ENTRY = re.compile(r"(.[^ \t]*)(?:[ \t]+(\d{1,18}))?[ \t]*", re.DOTALL)


class PieceCutter:
    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        self.splitter = SubwordSplitter(codes_of(options))
        self._remembered = lru_cache(REMEMBERED_TOKENS)(self.splitter.split)
        self._seam = f"{options.joiner} "
        self._vocabulary = (
            read_vocabulary(options.vocabulary, options.vocabulary_threshold)
            if options.vocabulary
            else None
        )

    def cut(
        self, tokens: list[TextToken], dropout: float, random: Random | None
    ) -> list[TextToken]:
        result = []
        for token in tokens:
            if token.kind in (OTHER, PROTECTED, SEPARATOR):
                pieces = []
            elif dropout or self._vocabulary:
                known = self._known(token)
                pieces = self.splitter.split(
                    token.text, dropout=dropout, random=random, known=known
                )
            else:
                pieces = self._pieces(token.text)
            if self.options.only_pieces and not self._are_listed(self._seam.join(pieces)):
                pieces = []
            if len(pieces) > 1 or (pieces and token.case == "M"):
                result += _as_tokens(token, pieces)
            else:
                result.append(token)
        return result

    def cut_runs(self, runs: list[str], seam: str) -> list[str]:
        """Each run of letters, with `seam` between its pieces."""
        check_length(max(runs, key=len, default=""))
        cuts = self.splitter.cut_in_bulk(runs, seam) or [seam.join(self._pieces(r)) for r in runs]
        if not self.options.only_pieces:
            return cuts
        return [cut if self._are_listed(cut) else run for run, cut in zip(runs, cuts, strict=True)]

    def _are_listed(self, printed: str) -> bool:
        return self.options.only_pieces.issuperset(printed.split(" "))

    def _pieces(self, word: str) -> list[str]:
        return (self._remembered if len(word) <= LONGEST_REMEMBERED else self.splitter.split)(word)

    def _known(self, token: TextToken) -> Callable[[str, bool, bool], bool] | None:
        """The vocabulary lists pieces as they are printed, with their joiners or spacer."""
        vocabulary, joiner = self._vocabulary, self.options.joiner
        if vocabulary is None:
            return None
        attaches = not token.stands_alone
        if self.options.spacer_annotate:
            spaced = attaches and not (token.joins_left or self.options.spacer_new)
            start, seam, end = SPACER if spaced else "", "", ""
        elif self.options.joiner_annotate and not self.options.joiner_new:
            start = joiner if attaches and token.joins_left else ""
            seam, end = joiner, joiner if attaches and token.joins_right else ""
        else:
            start = seam = end = ""
        return lambda piece, first, last: (
            f"{start if first else ''}{piece}{end if last else seam}" in vocabulary
        )


def codes_of(options: TokenSettings) -> MergeCodes:
    if isinstance(options.bpe_model, MergeCodes):
        return options.bpe_model
    markers = EdgeMarkers(
        options.bpe_mode, options.bpe_bot_marker, options.bpe_eot_marker, glued=False
    )
    return read_codes(options.bpe_model, markers, case_insensitive=options.bpe_case_insensitive)


def read_vocabulary(path: AnyPath, threshold: int = 0) -> frozenset[str]:
    """Give the tokens whose frequency reaches the threshold. A token alone has frequency 1."""
    tokens = set()
    for place, line in read_lines([path]):
        if not line.strip(" \t"):
            continue
        if not (entry := _ENTRY.fullmatch(line.lstrip(" "))):
            remedy = "a line of a vocabulary holds a token, and may add its frequency"
            raise MorpipeError(f"cannot read {line[:40]!r}", remedy, place=place)
        if int(entry[2] or 1) >= threshold:
            tokens.add(entry[1])
    if not tokens:
        problem = f"no token has a frequency of {max(threshold, 1)} or more"
        raise MorpipeError(problem, place=fspath(path))
    return frozenset(tokens)


def _as_tokens(word: TextToken, pieces: list[str]) -> list[TextToken]:
    """The word's own joiners go to its first and last pieces, and a capital to the first."""
    tokens = []
    start = 0
    # OpenNMT forgets the capitals of a mixed word, and models trained on its tokens expect that.
    # We keep only that of a capitalized word beside letters without case, as in `东Ab`.
    cased = cased_letters(word.original) if word.case == "M" else ""
    keeps_capital = len(cased) > 1 and label_of(cased) == "C"
    for piece in pieces:
        token = TextToken(piece, word.kind, False, True, False, word.features, word.case)
        token.continues = start > 0
        token.original = word.original[start : start + len(piece)]
        if word.case == "M":
            token.case = label_of(token.original if keeps_capital else piece)
        elif word.case == "C" and start:
            token.case = "L"
        start += len(piece)
        tokens.append(token)
    first, last = tokens[0], tokens[-1]
    first.joins_left, last.joins_right = word.joins_left, word.joins_right
    first.stands_alone = word.stands_alone and word.joins_left
    last.stands_alone |= word.stands_alone and word.joins_right
    return tokens
