"""A vocabulary as merges of code points, which is how Hugging Face's BPE can apply it.

A word is spelled out with a character for its end: `क्षि` is क ् ष ि END. The first merges, the
steps, put its units together: क् षि, then क्षि. The learned merges follow. So a unit that has no id
is left in parts, which merge with their neighbours as any others do.
"""

from collections.abc import Iterable, Iterator

import regex

from morpipe.subword.codes import SymbolPair
from morpipe.subword.merging import PairMerger
from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import UNITS
from morpipe.text.ids.piece_fallback import WORD_END, VocabularyPiece
from morpipe.text.tokenizing.reserved import ESCAPE, OPEN
from morpipe.text.tokenizing.splitting import RIDERS

# No token holds either: spaces and control characters are dropped or escaped.
END, JOIN = "\xa0", "\b"

_Halves = tuple[VocabularyPiece, VocabularyPiece]
_STARTS_WITH_RIDER = regex.compile(f"[{RIDERS}]").match
_ENDS_IN_LINK = regex.compile(r"[\p{Canonical_Combining_Class=Virama}\u200d\u0d4e]\Z").search


def spelled(piece: VocabularyPiece) -> str:
    return JOIN * piece.marked + piece.text + END * piece.final


def stands_apart(piece: VocabularyPiece) -> bool:
    """Whether the piece is only ever found as a whole token, so that no merge need make it."""
    return piece.marked or piece.text.startswith((OPEN, ESCAPE))


def halves(piece: VocabularyPiece, units: str) -> list[_Halves]:
    """The ways in which a step makes this piece, if it is one unit. The first is sure to serve.

    A conjunct grows from its last consonant, and a letter takes its marks from left to right.
    """
    text, _, final = piece
    if not text or stands_apart(piece) or len(UNITS[units](text)) > 1:
        return []
    if len(text) == 1:
        return [(VocabularyPiece(text), WORD_END)] * final
    seams = [at for at in range(1, len(text)) if text[at].isalpha()] or [len(text) - 1]
    return [(VocabularyPiece(text[:at]), VocabularyPiece(text[at:], final=final)) for at in seams]


class CodePointMerges:
    """Those steps and learned merges whose parts and result are all among the `pieces`."""

    def __init__(self, pieces: Iterable[VocabularyPiece], splitter: SubwordSplitter) -> None:
        self._piece_of = {spelled(piece): piece for piece in (*pieces, WORD_END)}
        known = self._piece_of.keys()
        self.merges = [(a, b) for a, b in self._merges(splitter) if known >= {a, b, a + b}]
        self._merge = PairMerger(self.merges).merge

    def cut(self, piece: VocabularyPiece) -> list[VocabularyPiece]:
        """Pieces that have ids, and code points that have none."""
        symbols = self._merge(list(spelled(piece)))
        return [self._piece_of.get(symbol) or VocabularyPiece(symbol) for symbol in symbols]

    def unmade(self) -> set[VocabularyPiece]:
        """The pieces whose own code points do not merge into them."""
        pieces = self._piece_of.values()
        return {piece for piece in pieces if not stands_apart(piece) and self.cut(piece) != [piece]}

    def _merges(self, splitter: SubwordSplitter) -> Iterator[SymbolPair]:
        units, end = splitter.codes.units, splitter.codes.markers.end
        steps = [step for piece in self._piece_of.values() for step in halves(piece, units)]
        yield from ((spelled(left), spelled(right)) for left, right in sorted(steps, key=_turn))
        for left, right in splitter.merges:
            yield left, right.removesuffix(end) + END * right.endswith(end)


def _turn(step: _Halves) -> tuple[bool, ...]:
    """No step may take a part that a longer unit still needs, as त्स् would take the स् of त्स्य."""
    left, right = step
    return (
        right != WORD_END,
        right.text[:1].isalpha(),
        bool(_STARTS_WITH_RIDER(left.text)),
        not right.final and right.text[:1].isalpha() and bool(_ENDS_IN_LINK(right.text)),
    )
