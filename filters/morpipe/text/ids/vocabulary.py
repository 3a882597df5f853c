"""A closed vocabulary: printed tokens into ids, whatever they are, and ids back into tokens."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TypeVar

from morpipe.stream.errors import MorpipeError
from morpipe.text.ids.code_points import CodePointMerges
from morpipe.text.ids.piece_fallback import (
    BYTES,
    LONE_MARK,
    WORD_END,
    PieceFallback,
    VocabularyPiece,
)
from morpipe.text.ids.tokenizer_file import TokenizerFile, damaged
from morpipe.text.tokenizing.placeholders import PROTECTED_SEQUENCE
from morpipe.text.tokenizing.reserved import OPEN, SPACER
from morpipe.text.tokenizing.tokens import LONGEST_REMEMBERED, REMEMBERED_TOKENS

T = TypeVar("T")

# In fairseq's order. OpenNMT also puts four tokens first, so the other ids hold in both.
BOS, PAD, EOS, UNK = STANDARD_SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")
_RESERVED_NAME = re.compile(r"<(?:0x[0-9A-F]{2}|unused\d+|blank)>")  # the last pads in OpenNMT


def unused_names(count: int) -> list[str]:
    return [f"<unused{number}>" for number in range(count)]


def is_reserved_name(name: str, specials: Collection[str]) -> bool:
    return name in specials or bool(_RESERVED_NAME.fullmatch(name))


class ClosedVocabulary:
    def __init__(self, file: TokenizerFile, fallback: PieceFallback, name: str) -> None:
        self.fallback = fallback
        pieces = [piece for piece, _ in file.pieces]
        self.names = [*file.special, *BYTES, *pieces, *unused_names(file.unused)]
        self.id_of = {name: number for number, name in enumerate(self.names)}
        if len(self.id_of) < len(self.names):
            raise damaged("a piece is listed twice", name)
        if tuple(file.special[:4]) != STANDARD_SPECIALS or fallback.mark not in pieces:
            raise damaged(f"it lacks {fallback.mark} or one of {' '.join(STANDARD_SPECIALS)}", name)
        self._first_byte = len(file.special)
        # Text is looked up only among the pieces, so it cannot become a special token.
        self._id_of_token = {piece: self.id_of[piece] for piece in pieces}
        self.id_of_piece = {fallback.piece_of(piece): self.id_of[piece] for piece in pieces}
        self.id_of_piece[WORD_END] = self._first_byte + ord(" ")
        self._remembered = lru_cache(REMEMBERED_TOKENS)(self._spell_out)
        self._spellings = self._spellings_by_id()
        # These may stand inside a word, before a lone joiner.
        self._final_twins = {
            number for it, number in self.id_of_piece.items() if it.final and fallback.twin(it)
        }

    def ids(self, tokens: Sequence[str]) -> list[int]:
        try:
            return list(map(self._id_of_token.__getitem__, tokens))
        except KeyError:
            ids = []
        for token in tokens:
            if (known := self._id_of_token.get(token)) is not None:
                ids.append(known)
            elif len(token) <= LONGEST_REMEMBERED:
                ids += self._remembered(token)
            else:
                ids += self._spell_out(token)
        return ids

    def tokens(self, ids: Iterable[int]) -> list[str]:
        """Tokens for the detokenizer, without special ones. The pieces of a word are one token,
        since an escape or a character may be spread over several."""
        text = b"".join(self._spelled(list(ids))).decode(errors="replace")
        words = filter(None, text.split(" "))
        if OPEN not in text:
            return list(words)
        return [token for word in words for token in self._apart_from_protected(word)]

    def names_of(self, ids: Iterable[int]) -> list[str]:
        return self._look_up(self.names, ids)

    def cut_word(self, word: str) -> list[str]:
        """The text of each of a word's ids, for scoring. The bytes of a character count as one."""
        splitter = None if self._code_points else self.fallback.splitter
        *others, last = splitter.split(word) if splitter else [word]
        pieces = [
            *map(VocabularyPiece, others),
            VocabularyPiece(last, final=self.fallback.mark != SPACER),
        ]
        return [part.text for part in self._known_parts(pieces) if part.text]

    def _look_up(self, table: list[T], ids: Iterable[int]) -> list[T]:
        ids = list(ids)
        if ids and not (min(ids) >= 0 and max(ids) < len(table)):
            wrong = min(ids) if min(ids) < 0 else max(ids)
            raise MorpipeError(
                f"{wrong} is no id of this tokenizer, which has 0 to {len(table) - 1}"
            )
        return list(map(table.__getitem__, ids))

    def _spelled(self, ids: list[int]) -> list[bytes]:
        """`walk ￭` is spelled as `walk￭` is, or the joiner could cut an escape in two."""
        spelled = self._look_up(self._spellings, ids)
        if self._final_twins:
            joiner = self.id_of_piece[LONE_MARK]
            for at, (number, following) in enumerate(pairwise(ids)):
                if following == joiner and number in self._final_twins:
                    spelled[at : at + 2] = spelled[at].removesuffix(b" "), b""
        return spelled

    def spelling(self, token: str) -> Iterator[tuple[str, Sequence[int]]]:
        """The text of each part that a token falls into, with its id or those of its bytes."""
        for piece in self._known_parts([self.fallback.piece_of(token)]):
            if piece in self.id_of_piece:
                yield piece.text, [self.id_of_piece[piece]]
            else:
                yield piece.text, [self._first_byte + byte for byte in piece.text.encode()]

    def _spell_out(self, token: str) -> list[int]:
        return [number for _, ids in self.spelling(token) for number in ids]

    @cached_property
    def _code_points(self) -> CodePointMerges | None:
        splitter = self.fallback.splitter
        if splitter and self.fallback.options.only_pieces:
            return CodePointMerges(self.id_of_piece, splitter)
        return None

    def _known_parts(self, pieces: list[VocabularyPiece]) -> Iterator[VocabularyPiece]:
        """Pieces that have ids, and characters that have none."""
        waiting = pieces[::-1]
        while waiting:
            piece = waiting.pop()
            if piece in self.id_of_piece:
                yield piece
            elif self._code_points and not self.fallback.is_attached_placeholder(piece):
                yield from self._code_points.cut(piece)
            elif (twin := self.fallback.twin(piece)) and twin[0] in self.id_of_piece:
                yield from twin
            elif parts := self.fallback.parts(piece):
                waiting += reversed(parts)
            else:
                yield piece

    def _spellings_by_id(self) -> list[bytes]:
        """What each id adds to a line of tokens in which each word is written whole."""
        mark = self.fallback.mark
        spellings = [b""] * len(self.names)
        for byte in range(len(BYTES)):
            spellings[self._first_byte + byte] = bytes([byte])
        for (text, marked, final), number in self.id_of_piece.items():
            spellings[number] = (f" {mark}" * marked + text + " " * final).encode()
        if mark == SPACER:
            spellings[self.id_of_piece[WORD_END]] = spellings[self.id_of_piece[LONE_MARK]]
        else:
            spellings[self.id_of_piece[LONE_MARK]] += b" "
        return spellings

    def _apart_from_protected(self, word: str) -> list[str]:
        """Case markup and placeholders are seen only as tokens of their own."""
        *others, last = filter(None, PROTECTED_SEQUENCE.split(word))
        joiner = "" if self.fallback.mark == SPACER else self.fallback.mark
        return [*(part + joiner for part in others), last]
