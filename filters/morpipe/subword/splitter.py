"""Cut words into pieces by BPE or SuTRA codes."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING
from unicodedata import normalize

from morpipe.subword.codes import MergeCodes, RootSpan, SymbolPair
from morpipe.subword.merging import LONG_WORD, PairMerger
from morpipe.subword.word_units import (
    UNITS,
    cut_at,
    inner_cuts,
    lowercase,
    starts_with_mark,
)

if TYPE_CHECKING:
    from morpipe.subword.bulk_merging import BulkMerger

_BULK = 500  # fewer words than this are merged one by one

# Is this piece in the vocabulary, given whether it begins its word and whether it ends it?
PieceCheck = Callable[[str, bool, bool], bool]


class SubwordSplitter:
    """Applies codes. It keeps no cache, as callers can cache more than the pieces."""

    def __init__(self, codes: MergeCodes) -> None:
        self.codes = codes
        self._units = UNITS[codes.units]
        self._opening = codes.markers.opening
        self._closing = codes.markers.closing
        self._merger = PairMerger(self._usable_merges())
        self._is_plain = codes.is_plain
        is_marked_simply = codes.markers.glued or not (self._opening or self._closing)
        self._suits_bulk = is_marked_simply and not (codes.case_insensitive or codes.roots)

    def split(
        self,
        word: str,
        *,
        dropout: float = 0.0,
        random: Random | None = None,
        known: PieceCheck | None = None,
    ) -> list[str]:
        """Give pieces that spell the word: `lows` gives `low`, `s`.

        `dropout` is the chance that a merge is passed over at each step. A piece that is not
        `known` has its merges undone until its parts are.
        """
        if self._is_plain and not (dropout or known):
            return self._split_plainly(word)
        codes = self.codes
        spelling = lowercase(word) if codes.case_insensitive else word
        units = self._units(spelling)
        if len(units) < 2:
            return [word]
        merge = self._merge_with_dropout(dropout, random) if dropout else self._merger.merge
        if codes.segmenter:
            edges = [0, *codes.segmenter.boundaries(units), len(units)]
            symbols = codes.markers.mark(units)
            pieces = [p for start, end in pairwise(edges) for p in merge(symbols[start:end])]
        else:
            pieces = merge(codes.markers.mark(units))
        self._unmark(pieces)
        if codes.roots and (root := codes.roots.get(normalize("NFC", spelling))):
            pieces = join_root(pieces, self._units(spelling), root)
        if spelling != word:
            pieces = cut_at(word, inner_cuts(pieces))
        return self._restrict(pieces, known) if known else pieces

    def cut_in_bulk(self, runs: list[str], seam: str) -> list[str] | None:
        """Give each run of letters with `seam` between its pieces, if that is quicker at once."""
        if len(runs) < _BULK or not self._suits_bulk:
            return None
        long = [at for at, length in enumerate(map(len, runs)) if length > LONG_WORD]
        short = runs.copy()
        for at in long:
            short[at] = runs[at][0]
        cut = self._bulk_merger.cut(short, seam)
        for at in long:
            cut[at] = seam.join(self.split(runs[at]))
        return cut

    def unmerge(self, piece: str, first: bool, last: bool) -> list[str]:
        """Give the two parts of a piece that a merge makes, or else nothing."""
        return cut_at(piece, [at]) if (at := self._last_seam(piece, first, last)) else []

    @property
    def merges(self) -> list[SymbolPair]:
        """The merges as they are applied, best first."""
        return list(self._merger.ranks)

    @cached_property
    def _bulk_merger(self) -> "BulkMerger":
        from morpipe.subword.bulk_merging import BulkMerger  # numpy is slow to import

        return BulkMerger(self._merger.ranks, self.codes)

    def _split_plainly(self, word: str) -> list[str]:
        """Do as `split` for the commonest codes, with fewer calls and tests."""
        symbols = self._units(word)
        if len(symbols) < 2:
            return [word]
        symbols[-1] += self._closing
        pieces = self._merger.merge(symbols)
        pieces[-1] = pieces[-1].removesuffix(self._closing)
        return pieces

    def _usable_merges(self) -> Iterator[SymbolPair]:
        """Give the merges, adapted if they were learned on bare code points.

        Lua's and subword-nmt's codes may build कार as क + ार, and we never part a mark from its
        letter. Like OpenNMT's C++, we then let any two symbols merge that spell कार.
        """
        merges, opening = self.codes.merges, self._opening
        if not any(starts_with_mark(right) and left != opening for left, right in merges):
            yield from merges
            return
        for left, right in merges:
            both = left + right
            for at in range(1, len(both)):
                if not starts_with_mark(both[at]):
                    yield both[:at], both[at:]

    def _merge_with_dropout(
        self, dropout: float, random: Random | None
    ) -> Callable[[list[str]], list[str]]:
        draw = (random or Random()).random
        return partial(self._merger.merge_by_heap, drop=lambda: draw() < dropout)

    def _unmark(self, pieces: list[str]) -> None:
        if self._closing and (last := pieces.pop().removesuffix(self._closing)):
            pieces.append(last)
        if self._opening and (first := pieces.pop(0).removeprefix(self._opening)):
            pieces.insert(0, first)

    def _restrict(self, pieces: list[str], known: PieceCheck) -> list[str]:
        kept: list[str] = []
        waiting = pieces[::-1]
        while waiting:
            piece = waiting.pop()
            first, last = not kept, not waiting
            if not known(piece, first, last) and (parts := self.unmerge(piece, first, last)):
                waiting += reversed(parts)
            else:
                kept.append(piece)
        return kept

    def _last_seam(self, piece: str, first: bool, last: bool) -> int:
        """Find where a piece's two parts were merged, or 0 if it is a start symbol."""
        spelling = lowercase(piece) if self.codes.case_insensitive else piece
        openings = (self._opening, "") if first else ("",)
        closings = (self._closing, "") if last else ("",)
        # A marker may have been merged last, or never: then the seam is in the piece without it.
        for opening in openings:
            for closing in closings:
                at = self._seams.get(opening + spelling + closing, 0) - len(opening)
                if at > 0 and at in inner_cuts(self._units(spelling)):
                    return at
        return 0

    @cached_property
    def _seams(self) -> dict[str, int]:
        return {left + right: len(left) for left, right in reversed(self._merger.ranks)}


def join_root(pieces: list[str], units: list[str], root: RootSpan) -> list[str]:
    """Join the pieces that overlap the root, if there are more than three: the bottleneck."""
    if len(pieces) <= 3:
        return pieces
    start, end = (sum(map(len, units[:edge])) for edge in root)
    return cut_at("".join(pieces), (cut for cut in inner_cuts(pieces) if not start < cut < end))
