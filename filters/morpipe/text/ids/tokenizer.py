"""The tokenizer that a model uses: text into ids and back."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import index
from typing import Self, SupportsIndex

from more_itertools import always_iterable, constrained_batches

from morpipe.stream.arguments import AnyPath, Strings
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.gate import writes
from morpipe.stream.reading import read_blocks
from morpipe.stream.writing import replace_file
from morpipe.text.ids.piece_fallback import PieceFallback
from morpipe.text.ids.placing import PlacedId, placed_words
from morpipe.text.ids.tokenizer_file import (
    TOKENIZER,
    TokenizerFile,
    format_tokenizer_file,
    parse_tokenizer_file,
)
from morpipe.text.ids.vocabulary import BOS, EOS, PAD, STANDARD_SPECIALS, UNK, ClosedVocabulary
from morpipe.text.tokenizing.detokenizer import Detokenizer
from morpipe.text.tokenizing.line_tokenizer import BATCH_CHARACTERS, LineTokenizer, MergeDropout
from morpipe.text.tokenizing.normal_forms import compose
from morpipe.text.tokenizing.token_settings import check_dropout


class Tokenizer:
    """What `learn-vocab` learned. It is loaded once, pickles, and may be shared by threads.

    tokenizer = Tokenizer.load("tok.json")
    ids = tokenizer.encode("Lower, please", eos=True)
    tokenizer.decode(ids)                 # "Lower, please"
    tokenizer.pieces("Lower, please")     # ["Low￭", "er", "￭,", "please"]
    """

    bos_id, pad_id, eos_id, unk_id = map(STANDARD_SPECIALS.index, (BOS, PAD, EOS, UNK))

    def __init__(self, file: TokenizerFile, name: str = "tokenizer") -> None:
        self.file = file
        self.settings = file.settings(name)
        self._lines = LineTokenizer(self.settings)
        fallback = PieceFallback(self.settings, self._lines.pipeline.subwords)
        self.vocabulary = ClosedVocabulary(file, fallback, name)
        self._detokenizer = Detokenizer(self.settings)

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        text = "\n".join(line for block in read_blocks(path) for line in block.lines)
        return cls(parse_tokenizer_file(text, os.fspath(path)), os.fspath(path))

    @writes(path=TOKENIZER)
    def save(self, path: AnyPath) -> None:
        replace_file(path, format_tokenizer_file(self.file).encode())

    def __reduce__(self) -> tuple[Callable[[TokenizerFile], Self], tuple[TokenizerFile]]:
        """A copy takes the file's contents along, and none of the remembered words."""
        return type(self), (self.file,)

    def __len__(self) -> int:
        """The number of ids, and so of a model's embeddings."""
        return len(self.vocabulary.names)

    def __repr__(self) -> str:
        return f"<Tokenizer of {len(self):,} ids>"

    def encode(
        self,
        text: str,
        *,
        bos: bool = False,
        eos: bool = False,
        dropout: float = 0.0,
        seed: int | None = None,
    ) -> list[int]:
        """The ids of a text. Text that spells a special token stays text.

        `dropout` is the chance of passing over a merge. Without a `seed`, each call draws anew.
        """
        if not isinstance(text, str):
            kind = type(text).__name__
            raise TypeError(f"encode takes a str, not {kind}; encode_batch takes several")
        [tokens] = self._lines.token_lists([text], 0, self._dropout(dropout, seed))
        return self._ids(tokens, bos, eos)

    def encode_batch(
        self,
        texts: Strings,
        *,
        bos: bool = False,
        eos: bool = False,
        dropout: float = 0.0,
        seed: int | None = None,
    ) -> list[list[int]]:
        """With a `seed`, these are the ids that `tokenize --seed` gives to such lines."""
        token_lists = self._token_lists(texts, self._dropout(dropout, seed))
        return [self._ids(tokens, bos, eos) for tokens in token_lists]

    def decode(self, ids: Iterable[SupportsIndex]) -> str:
        """The text of a list, array or tensor of ids.

        Special tokens are left out, and bytes that spell no character become U+FFFD.
        """
        return self._detokenizer.join(self.vocabulary.tokens(map(index, ids)))

    def decode_batch(self, batch: Iterable[Iterable[SupportsIndex]]) -> list[str]:
        return list(map(self.decode, batch))

    def pieces(self, text: str, *, dropout: float = 0.0, seed: int | None = None) -> list[str]:
        """The piece of each id that `encode` gives."""
        return self.pieces_of(self.encode(text, dropout=dropout, seed=seed))

    def placed_ids(self, text: str) -> list[list[PlacedId]]:
        """The ids of each word, with where they start and end in the text, once it is composed.

        Exported adapters call this, and older ones read `vocabulary.id_of`.
        """
        text = compose(text) if self.settings.compose else text
        words = self._lines.pipeline.places(text)
        return placed_words(text, words, self._lines.tokens(text), self.vocabulary)

    def pieces_of(self, ids: Iterable[SupportsIndex]) -> list[str]:
        return self.vocabulary.names_of(map(index, ids))

    def ids_of(self, pieces: Strings) -> list[int]:
        """The id of each piece or special token: `ids_of("<mask>")` is a list of one."""
        try:
            return list(map(self.vocabulary.id_of.__getitem__, always_iterable(pieces)))
        except KeyError as error:
            raise MorpipeError(f"{error} is no piece of this tokenizer") from None

    def _dropout(self, chance: float, seed: int | None) -> MergeDropout | None:
        """An unseeded one draws on the system, so that forked workers differ from each other."""
        if not chance:
            return None
        check_dropout(chance)
        if not self.file.codes:
            raise UsageError("dropout does nothing, as this tokenizer has no merges")
        return MergeDropout(chance, int.from_bytes(os.urandom(8)) if seed is None else seed)

    def _token_lists(self, texts: Strings, dropout: MergeDropout | None) -> Iterator[list[str]]:
        done = 0
        for batch in constrained_batches(always_iterable(texts), BATCH_CHARACTERS, strict=False):
            yield from self._lines.token_lists(batch, done, dropout)
            done += len(batch)

    def _ids(self, tokens: Sequence[str], bos: bool, eos: bool) -> list[int]:
        return [self.bos_id] * bos + self.vocabulary.ids(tokens) + [self.eos_id] * eos
