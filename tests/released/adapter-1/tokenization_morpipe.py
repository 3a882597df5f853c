"""A morpipe tokenizer for `transformers`, which needs morpipe to be installed.

`export-vocab` copies this file into its folder:

    AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
"""

import os
from itertools import groupby
from typing import Any, ClassVar

from transformers import PreTrainedTokenizer

from morpipe import Tokenizer


class MorpipeTokenizer(PreTrainedTokenizer):  # type: ignore[misc]
    vocab_files_names: ClassVar = {"vocab_file": "morpipe-tokenizer.json"}
    model_input_names: ClassVar = ["input_ids", "attention_mask"]

    def __init__(self, vocab_file: str, **settings: Any) -> None:
        self.morpipe = Tokenizer.load(vocab_file)
        super().__init__(**settings)

    @property
    def vocab_size(self) -> int:
        return len(self.morpipe)

    def get_vocab(self) -> dict[str, int]:
        added: dict[str, int] = self.added_tokens_encoder
        return self.morpipe.vocabulary.id_of | added

    def _tokenize(self, text: str, **_: Any) -> list[str]:
        return self.morpipe.pieces(text)

    def _convert_token_to_id(self, token: str) -> int:
        return self.morpipe.vocabulary.id_of.get(token, self.morpipe.unk_id)

    def _convert_id_to_token(self, index: int) -> str:
        return self.morpipe.pieces_of([index])[0]

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        """Special tokens that were not skipped stand as they are, between stretches of text."""
        runs = groupby(tokens, self.added_tokens_encoder.__contains__)
        return " ".join(
            " ".join(run) if is_special else self.morpipe.decode(self.morpipe.ids_of(run))
            for is_special, run in runs
        )

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str]:
        name = "-".join(filter(None, [filename_prefix, *self.vocab_files_names.values()]))
        self.morpipe.save(path := os.path.join(save_directory, name))
        return (path,)
