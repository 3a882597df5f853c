"""How a printed token comes apart when a vocabulary lacks it.

    ￭12 → ￭ 12      lowest → low￭ est      क्षि → क्￭ षि      षि → ष￭ ि      ष → ष￭ <0x20>

What cannot come apart is spelled in bytes. The byte of a space ends a word, as all else that is
spelled out joins what follows.
"""

from typing import NamedTuple

from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import aksharas, characters, starts_with_mark
from morpipe.text.tokenizing.detokenizer import Detokenizer
from morpipe.text.tokenizing.placeholders import key_of
from morpipe.text.tokenizing.reserved import CLOSE, ESCAPE, OPEN, SPACER
from morpipe.text.tokenizing.token_settings import TokenSettings

BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
MAX_UNIT = 16  # code points. A character with more marks than this is never an entry


class VocabularyPiece(NamedTuple):
    text: str
    marked: bool = False  # a joiner or a spacer stands before it
    final: bool = False  # no joiner stands after it. With spacers no piece is final


LONE_MARK = VocabularyPiece("", marked=True)
WORD_END = VocabularyPiece("", final=True)


class PieceFallback:
    def __init__(self, options: TokenSettings, splitter: SubwordSplitter | None) -> None:
        self.options = options
        self.splitter = splitter
        self._parse = Detokenizer(options).parse
        self.mark = SPACER if options.spacer_annotate else options.joiner
        # Where codes mark no word's end, `walk` and `walk￭` are one symbol, and one id may serve.
        unmarked = splitter is not None and not splitter.codes.markers.closing
        self._has_twins = unmarked and options.joiner_annotate

    def piece_of(self, token: str) -> VocabularyPiece:
        """A placeholder loses its value, unless nothing may be lost."""
        if token == self.mark:
            return LONE_MARK
        text, joins_left, joins_right, _ = self._parse(token)
        if text.startswith(OPEN) and CLOSE not in token:  # it runs to the end of the line
            text, joins_right = token[token.index(OPEN) :], False
        if OPEN in text and not self.options.lossless:
            text = key_of(text)
        if self.options.spacer_annotate:
            return VocabularyPiece(text.removeprefix(SPACER), text.startswith(SPACER))
        return VocabularyPiece(text, joins_left, not joins_right)

    def printed(self, piece: VocabularyPiece) -> str:
        if not piece.text:
            return self.mark if piece.marked else BYTES[ord(" ")]
        joins = not (piece.final or self.options.spacer_annotate)
        return self.mark * piece.marked + piece.text + self.mark * joins

    def can_be_entry(self, piece: VocabularyPiece) -> bool:
        """An entry must read as itself in a list of tokens, and a placeholder has just one."""
        text = piece.text
        if text.split() != [text] or min(text) < " ":
            return False
        if OPEN in text and (self.is_attached_placeholder(piece) or not _is_placeholder(text)):
            return False
        if self.piece_of(self.printed(piece)) != piece or self.printed(piece) in BYTES:
            return False
        is_loose = starts_with_mark(text) and len(text) > 1
        return not (is_loose or (len(text) > MAX_UNIT and len(characters(text)) == 1))

    def twin(self, piece: VocabularyPiece) -> tuple[VocabularyPiece, VocabularyPiece] | None:
        """The same symbol at another place in a word, and what then makes it this piece.

        `walk￭` is also `walk ￭`, and `walk` is `walk￭ <0x20>`.
        """
        if not self._has_twins or piece.marked or not piece.text or OPEN in piece.text:
            return None
        return piece._replace(final=not piece.final), WORD_END if piece.final else LONE_MARK

    def parts(self, piece: VocabularyPiece) -> list[VocabularyPiece]:
        """The smaller pieces that spell this one, or none if only bytes do."""
        text, marked, final = piece
        if not text:
            return []
        if marked:
            return [LONE_MARK, VocabularyPiece(text, final=final)]
        if self.is_attached_placeholder(piece):
            return [VocabularyPiece(text, final=True), LONE_MARK]
        if len(text) == 1:
            return [VocabularyPiece(text), WORD_END] if final else []
        *others, last = self._cut(text, final)
        return [*map(VocabularyPiece, others), VocabularyPiece(last, final=final)]

    def is_attached_placeholder(self, piece: VocabularyPiece) -> bool:
        joins = not (piece.final or self.options.spacer_annotate)
        return _is_placeholder(piece.text) and (piece.marked or joins)

    def _cut(self, text: str, final: bool) -> list[str]:
        if splitter := self.splitter:
            may_end_word = final or self.options.spacer_annotate
            if parts := splitter.unmerge(text, first=True, last=may_end_word):
                return parts
            if len(parts := splitter.split(text)) > 1:
                return parts
        for units in aksharas, characters:
            if len(parts := units(text)) > 1:
                return parts
        kept = 1 if text.startswith(ESCAPE) else min(len(text) - 1, MAX_UNIT)
        return [text[:kept], *text[kept:]]


def _is_placeholder(text: str) -> bool:
    return text.startswith(OPEN) and text.find(CLOSE) == len(text) - 1
