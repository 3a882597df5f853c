"""A tokenizer's vocabulary for OpenNMT and fairseq, or the whole of it for Hugging Face."""

import json
from importlib.resources import files
from os import fspath
from pathlib import Path

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.gate import FileKind, Output
from morpipe.stream.inputs import Inputs
from morpipe.stream.messages import inform
from morpipe.stream.writing import replace_file
from morpipe.text.ids.huggingface_json import tokenizer_json
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.ids.tokenizer_file import TOKENIZER, format_tokenizer_file
from morpipe.text.ids.vocabulary import BOS, EOS, PAD, STANDARD_SPECIALS, UNK
from morpipe.text.tokenizing.token_settings import check_choice

# What stands between a piece and its count, and the name of the list in a folder.
_LISTS = {"opennmt": ("\t", "vocab.txt"), "fairseq": (" ", "dict.txt")}
TARGETS = (*_LISTS, "huggingface")
_ADAPTER = "tokenization_morpipe"
_LIST = FileKind("a list of export-vocab", rb"(\S+[\t ]1\n)*<0x00>[\t ]1\n", (".txt", ".tsv"))
# Other tokenizers have files of the same names, but their makers lay them out otherwise.
_FOLDER_FILE = FileKind(
    "a file of export-vocab",
    TOKENIZER.opening
    + rb'|\{"version": "1.0", "added_|\{\s+"bos_token": "<s>",\s+"pad_|"""A morpipe',
    (".json", ".py"),
)


def export_vocab(tokenizer: AnyPath | Tokenizer, *, to: str, output: AnyPath | None = None) -> str:
    """Give the list of pieces for `opennmt` or `fairseq`, and save it as `output` if that is given.

    For `huggingface`, fill the folder `output`, and give the line of Python that loads it.
    """
    check_choice("toolkit", to, TARGETS)
    if to == "huggingface" and not output:
        raise UsageError("a Hugging Face tokenizer is a folder", "name one with -o")
    loaded = tokenizer if isinstance(tokenizer, Tokenizer) else Tokenizer.load(tokenizer)
    inputs = Inputs([] if isinstance(tokenizer, Tokenizer) else [tokenizer]).watching()
    if to == "huggingface":
        return _export_huggingface(loaded, Path(output or ""), inputs)
    separator, name = _LISTS[to]
    if output and (Path(output).is_dir() or fspath(output).endswith(("/", "\\"))):
        Path(output).mkdir(parents=True, exist_ok=True)
        output = Path(output, name)
    # Both toolkits put their own four special tokens first, and may drop what has a count of 0.
    counts = dict(loaded.file.pieces)
    pieces = loaded.vocabulary.names[len(STANDARD_SPECIALS) :]
    text = "".join(f"{it}{separator}{counts.get(it) or 1}\n" for it in pieces)
    if output:
        _save({Output(output, _LIST, inputs): text})
    return text


def _save(texts: dict[Output, str]) -> None:
    """No file is written if the gate refuses any."""
    for output in texts:
        output.check()
    for output, text in texts.items():
        replace_file(output, text.encode())


def _export_huggingface(tokenizer: Tokenizer, folder: Path, inputs: Inputs) -> str:
    config: dict[str, object] = {
        **{"bos_token": BOS, "pad_token": PAD, "eos_token": EOS, "unk_token": UNK},
        "additional_special_tokens": tokenizer.file.special[len(STANDARD_SPECIALS) :],
        "split_special_tokens": True,  # text that spells one stays text
        "clean_up_tokenization_spaces": False,
        "model_input_names": ["input_ids", "attention_mask"],
    }
    if native := tokenizer_json(tokenizer):
        contents = {"tokenizer.json": json.dumps(native, ensure_ascii=False)}
        config["tokenizer_class"] = "PreTrainedTokenizerFast"
    else:
        contents = {
            "morpipe-tokenizer.json": format_tokenizer_file(tokenizer.file),
            f"{_ADAPTER}.py": files(__package__)
            .joinpath("transformers_adapter.py")
            .read_text("utf-8"),
        }
        config["tokenizer_class"] = "MorpipeTokenizer"
        config["auto_map"] = {"AutoTokenizer": [f"{_ADAPTER}.MorpipeTokenizer", None]}
        if (stale := folder / "tokenizer.json").exists():
            problem = "would be taken for this tokenizer, which needs an adapter"
            raise MorpipeError(problem, "remove it, or choose another folder", place=str(stale))
    contents["tokenizer_config.json"] = json.dumps(config, ensure_ascii=False, indent=2)
    folder.mkdir(parents=True, exist_ok=True)
    _save({Output(folder / name, _FOLDER_FILE, inputs): text for name, text in contents.items()})
    trust = "" if native else ", trust_remote_code=True"
    loading = f"AutoTokenizer.from_pretrained({folder.as_posix()!r}{trust})"
    kind = (
        "a tokenizer.json"
        if native
        else "an adapter that needs morpipe, as no tokenizer.json can give these ids"
    )
    inform(f"wrote {kind}; load it with {loading}")
    return loading
