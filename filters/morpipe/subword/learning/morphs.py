"""Where a word's morphs lie, in code points and in aksharas."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from morpipe.subword.boundary_guesser import MorphBoundaries
from morpipe.subword.codes import RootSpan
from morpipe.subword.word_units import aksharas, inner_cuts, starts_with_mark


class LexiconEntry(NamedTuple):
    """A word in NFC, with the offsets of its cuts and of its root, in code points."""

    word: str
    cuts: tuple[int, ...]
    root: RootSpan

    def boundaries(self) -> MorphBoundaries:
        """Give the cuts in aksharas.

        One inside an akshara moves away from the root, and is lost if it meets the word's edge.
        """
        edges = self._edges()
        moved = {
            bisect_right(edges, cut) - 1 if cut <= self.root[0] else bisect_left(edges, cut)
            for cut in self.cuts
        }
        return tuple(sorted(moved - {0, len(edges) - 1}))

    def exact_boundaries(self) -> MorphBoundaries:
        """Give only the cuts that need not move."""
        return tuple(seam for seam, edge in enumerate(self._edges()) if edge in self.cuts)

    def root_aksharas(self) -> RootSpan:
        edges = self._edges()
        return bisect_right(edges, self.root[0]) - 1, bisect_left(edges, self.root[1])

    def _edges(self) -> list[int]:
        return [0, *inner_cuts(aksharas(self.word)), len(self.word)]


def align(word: str, morphs: Sequence[str], root: str = "") -> LexiconEntry | None:
    """Find the morphs in the word, if they can be found.

    They are matched from both ends, and one that is spelled otherwise takes what is left:
    happy + ness cuts `happiness` into happi and ness. The root is the morph that is named, or
    else the longest that can begin a word.
    """
    spellings = _spellings(word, morphs)
    if spellings is None:
        return None
    if root in morphs:
        index = morphs.index(root)
    else:
        index = spellings.index(max(spellings, key=lambda s: (not starts_with_mark(s), len(s))))
    cuts = inner_cuts(spellings)
    return LexiconEntry(word, tuple(cuts), list(pairwise([0, *cuts, len(word)]))[index])


def _spellings(word: str, morphs: Sequence[str]) -> list[str] | None:
    if len(morphs) < 2:
        return [word] if word in morphs else None
    first, last = 0, len(morphs) - 1
    rest = word
    while first < last and rest.startswith(morphs[first]):
        rest = rest.removeprefix(morphs[first])
        first += 1
    while first < last and rest.endswith(morphs[last]):
        rest = rest.removesuffix(morphs[last])
        last -= 1
    return [*morphs[:first], rest, *morphs[last + 1 :]] if first == last and rest else None
