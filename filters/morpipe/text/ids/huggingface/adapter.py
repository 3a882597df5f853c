"""A morpipe tokenizer for `transformers`, which needs morpipe to be installed.

`export-vocab` copies this file into its folder:

    AutoTokenizer.from_pretrained(folder, trust_remote_code=True)

morpipe cuts the text. The `tokenizers` library does the rest, as for any fast tokenizer: special
and added tokens, pairs, truncation, padding and offsets.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import accumulate, groupby, pairwise
from typing import Any, ClassVar

from tokenizers import Token
from tokenizers.pre_tokenizers import PreTokenizer
from transformers import PreTrainedTokenizerFast

from morpipe import Tokenizer

_Word = list[tuple[int, int, int]]  # ids, each with its start and its end


class MorpipeTokenizer(PreTrainedTokenizerFast):  # type: ignore[misc]
    # Under its usual name the backend would be loaded without this class, and give wrong ids.
    vocab_files_names: ClassVar = {
        "vocab_file": "morpipe-tokenizer.json",
        "backend_file": "morpipe-backend.json",
    }
    model_input_names: ClassVar = ["input_ids", "attention_mask"]

    def __init__(self, vocab_file: str, backend_file: str, **settings: Any) -> None:
        self.morpipe = Tokenizer.load(vocab_file)
        super().__init__(**settings | {"tokenizer_file": backend_file})
        self._attach()

    def __getstate__(self) -> dict[str, Any]:
        with self._detached() as backend:
            return vars(self) | {"_tokenizer": deepcopy(backend)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._attach()

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        """Added tokens stand as they are, between stretches of text."""
        runs = [list(run) for _, run in groupby(tokens, self.added_tokens_encoder.get)]
        gaps = ["", *(self._gap(left[-1], right[0]) for left, right in pairwise(runs))]
        return "".join(gap + self._text(run) for gap, run in zip(gaps, runs, strict=False))

    def _text(self, run: list[str]) -> str:
        if run[0] in self.added_tokens_encoder:
            return "".join(run)
        return self.morpipe.decode(self.morpipe.ids_of(run))

    def _gap(self, left: str, right: str) -> str:
        """Lossless ids spell out the spaces beside an added token, but for those of a mask."""
        settings, mask = self.morpipe.settings, self.special_tokens_map.get("mask_token")
        is_spelled = settings.lossless and mask not in (left, right)
        is_joined = left.endswith(settings.joiner) or right.startswith(settings.joiner)
        return "" if is_spelled or is_joined else " "

    def _decode(self, token_ids: Any, skip_special_tokens: bool = False, **_: Any) -> str:
        ids = [token_ids] if isinstance(token_ids, int) else token_ids
        tokens = self.convert_ids_to_tokens(ids, skip_special_tokens)
        # A model may have more ids than its tokenizer.
        return self.convert_tokens_to_string(list(filter(None, tokens)))

    def _save_pretrained(
        self, save_directory: str, file_names: tuple[str, ...], **settings: Any
    ) -> tuple[str, ...]:
        prefix = f"{settings['filename_prefix']}-" if settings.get("filename_prefix") else ""
        names = self.vocab_files_names.values()
        ours, theirs = (os.path.join(save_directory, prefix + name) for name in names)
        self.morpipe.save(ours)
        with self._detached() as backend:
            backend.save(theirs)
        return *file_names, ours, theirs

    def _attach(self) -> None:
        cuts = _MorpipeCuts(self.morpipe, self.mask_token_id)
        self._tokenizer.pre_tokenizer = PreTokenizer.custom(cuts)

    @contextmanager
    def _detached(self) -> Iterator[Any]:
        """The backend without its part in Python, which it could not write out."""
        self._tokenizer.pre_tokenizer = None
        try:
            yield self._tokenizer
        finally:
            self._attach()


class _MorpipeCuts:
    """A pre-tokenizer that gives each word its ids at once, and leaves none to the model."""

    def __init__(self, tokenizer: Tokenizer, mask_id: int | None) -> None:
        self._tokenizer, self._mask_id = tokenizer, mask_id

    def pre_tokenize(self, text: Any) -> None:
        found: list[list[Token]] = []
        masks = [bool(ids and ids[0].id == self._mask_id) for *_, ids in text.get_splits()]

        def words(at: int, stretch: Any) -> list[Any]:
            slices = []
            line = stretch.normalized
            for word in self._words(line, any(masks[:at][-1:]), any(masks[at + 1 :][:1])):
                start, end = word[0][1], word[-1][2]
                slices.append(stretch[start:end])
                found.append(self._tokens(word, line[start:end], start))
            return slices

        text.split(words)
        waiting = iter(found)
        text.tokenize(lambda _: next(waiting))

    def _words(self, line: str, follows_mask: bool, precedes_mask: bool) -> list[_Word]:
        """Text meets a mask as it would a word, so a letter stands in for the mask."""
        words = self._tokenizer.placed_ids("a" * follows_mask + line + "a" * precedes_mask)
        shifted = [[(n, a - follows_mask, b - follows_mask) for n, a, b in it] for it in words]
        if follows_mask and shifted.pop(0)[-1][2] > 0:
            return self._words(line, False, precedes_mask)
        if precedes_mask and shifted.pop()[0][1] < len(line):
            return self._words(line, follows_mask, False)
        return shifted

    def _tokens(self, word: _Word, text: str, start: int) -> list[Token]:
        """The library counts offsets in bytes, from the start of the word."""
        offset = [0, *accumulate(len(character.encode()) for character in text)]
        pieces = self._tokenizer.pieces_of(number for number, _, _ in word)
        return [
            Token(number, piece, (offset[first - start], offset[last - start]))
            for (number, first, last), piece in zip(word, pieces, strict=True)
        ]
