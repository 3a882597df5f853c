"""Codes for text that is spelled otherwise than the text that they were learned from."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from morpipe.subword.codes import MergeCodes, SymbolPair
from morpipe.subword.merging import PairMerger
from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import UNITS


def respelled(codes: MergeCodes, spell: Callable[[str], str]) -> MergeCodes:
    """Respell each symbol, so that what was learned of two spellings serves the one that stays."""
    splitter = SubwordSplitter(codes)
    merges = list(dict.fromkeys((spell(left), spell(right)) for left, right in splitter.merges))
    if merges == splitter.merges:
        return codes
    return replace(codes, merges=_without_rivals(merges, codes) if codes.is_plain else merges)


def _without_rivals(merges: list[SymbolPair], codes: MergeCodes) -> list[SymbolPair]:
    """Each spelling may have reached a symbol in its own way, and only one way is now taken."""
    merger, end = PairMerger(merges), codes.markers.end
    ways = Counter(left + right for left, right in merges)

    def last_pair(symbol: str) -> tuple[str, ...]:
        units = UNITS[codes.units](symbol.removesuffix(end))
        units[-1] += end * symbol.endswith(end)
        left = count(len(units), -1)
        return tuple(merger.merge_by_heap(units, drop=lambda: next(left) <= 2))

    return [(a, b) for a, b in merges if ways[a + b] == 1 or last_pair(a + b) == (a, b)]
