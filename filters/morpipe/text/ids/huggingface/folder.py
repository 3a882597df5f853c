"""The files of the folder: a `tokenizer.json`, or else an adapter and what that reads."""

import json
from importlib.resources import files
from typing import NamedTuple

from morpipe.stream.gate import FileKind
from morpipe.stream.messages import counted
from morpipe.text.ids.huggingface.tokenizer_json import bare_json, native_json, roles
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.ids.tokenizer_file import TOKENIZER, format_tokenizer_file

NATIVE = "tokenizer.json"
# Other tokenizers have files of the same names, but their makers lay them out otherwise.
_OPENINGS = (rb'\{"version": "1.0", "added_', rb'\{\s+"bos_token": "<s>",\s+"pad_', b'"""A morpipe')
FOLDER_FILE = FileKind(
    "a file of export-vocab", b"|".join([TOKENIZER.opening, *_OPENINGS]), (".json", ".py")
)
_ADAPTER = "tokenization_morpipe"


class FolderContents(NamedTuple):
    texts: dict[str, str]  # by the name of their file
    description: str


def folder_contents(tokenizer: Tokenizer) -> FolderContents:
    role = roles(special := tokenizer.file.special)
    config: dict[str, object] = {
        **role,
        "additional_special_tokens": [name for name in special if name not in role.values()],
        "clean_up_tokenization_spaces": False,
        "model_input_names": ["input_ids", "attention_mask"],
    }
    if native := native_json(tokenizer):
        config["tokenizer_class"] = "PreTrainedTokenizerFast"
        texts = {NATIVE: json.dumps(native, ensure_ascii=False)}
        description = f"a {NATIVE} of {counted(len(tokenizer), 'id')}"
        if extra := len(native["model"]["vocab"]) - len(tokenizer):
            description += f", and {extra:,} more that no text is given (a new file needs none)"
    else:
        config["tokenizer_class"] = "MorpipeTokenizer"
        config["auto_map"] = {"AutoTokenizer": [None, f"{_ADAPTER}.MorpipeTokenizer"]}
        texts = {
            f"{_ADAPTER}.py": files(__package__).joinpath("adapter.py").read_text("utf-8"),
            "morpipe-tokenizer.json": format_tokenizer_file(tokenizer.file),
            "morpipe-backend.json": json.dumps(bare_json(tokenizer), ensure_ascii=False),
        }
        description = f"an adapter that needs morpipe, as no {NATIVE} can give these ids"
    texts["tokenizer_config.json"] = json.dumps(config, ensure_ascii=False, indent=2)
    return FolderContents(texts, description)
