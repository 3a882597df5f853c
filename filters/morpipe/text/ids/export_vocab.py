"""A tokenizer's vocabulary for OpenNMT and fairseq, or the whole of it for Hugging Face."""

from os import fspath
from pathlib import Path

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.gate import FileKind, Output
from morpipe.stream.inputs import Inputs
from morpipe.stream.messages import inform
from morpipe.stream.writing import replace_file
from morpipe.text.ids.huggingface.folder import FOLDER_FILE, NATIVE, folder_contents
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.ids.vocabulary import STANDARD_SPECIALS
from morpipe.text.tokenizing.token_settings import check_choice

# What stands between a piece and its count, and the name of the list in a folder.
_LISTS = {"opennmt": ("\t", "vocab.txt"), "fairseq": (" ", "dict.txt")}
TARGETS = (*_LISTS, "huggingface")
_LIST = FileKind("a list of export-vocab", rb"(\S+[\t ]1\n)*<0x00>[\t ]1\n", (".txt", ".tsv"))


def export_vocab(tokenizer: AnyPath | Tokenizer, *, to: str, output: AnyPath | None = None) -> str:
    """Give the list of pieces for `opennmt` or `fairseq`, and save it as `output` if that is given.

    For `huggingface`, fill the folder `output`, and give the line of Python that loads it.
    """
    check_choice("toolkit", to, TARGETS)
    if to == "huggingface" and not output:
        raise UsageError("a Hugging Face tokenizer is a folder", "name one with -o")
    inputs = Inputs().watching()
    loaded = tokenizer if isinstance(tokenizer, Tokenizer) else Tokenizer.load(tokenizer)
    if to == "huggingface":
        return _export_folder(loaded, Path(output or ""), inputs)
    separator, name = _LISTS[to]
    # Both toolkits put their own four special tokens first, and may drop what has a count of 0.
    counts = dict(loaded.file.pieces)
    pieces = loaded.vocabulary.names[len(STANDARD_SPECIALS) :]
    text = "".join(f"{it}{separator}{counts.get(it) or 1}\n" for it in pieces)
    if output:
        is_folder = Path(output).is_dir() or fspath(output).endswith(("/", "\\"))
        _save({Output(Path(output, name) if is_folder else output, _LIST, inputs): text})
    if to == "opennmt":
        # By default it cuts a vocabulary at 32,768 pieces, and pads it to a multiple of 8.
        sizes = f"src_vocab_size: {len(loaded)}, tgt_vocab_size: {len(loaded)}"
        inform(f"so that OpenNMT-py keeps these ids, set {sizes} and vocab_size_multiple: 1")
    return text


def _export_folder(tokenizer: Tokenizer, folder: Path, inputs: Inputs) -> str:
    if folder.exists() and not folder.is_dir():
        raise UsageError("exists, and is not a folder", "name another", place=str(folder))
    texts, description = folder_contents(tokenizer)
    if NATIVE not in texts and (stale := folder / NATIVE).exists():
        problem = "would be taken for this tokenizer, which needs an adapter"
        raise MorpipeError(problem, "remove it, or choose another folder", place=str(stale))
    _save({Output(folder / name, FOLDER_FILE, inputs): text for name, text in texts.items()})
    trust = "" if NATIVE in texts else ", trust_remote_code=True"
    loading = f"AutoTokenizer.from_pretrained({folder.as_posix()!r}{trust})"
    inform(f"wrote {description}; load it with {loading}")
    return loading


def _save(texts: dict[Output, str]) -> None:
    """No file is written if the gate refuses any."""
    for output in texts:
        output.check()
    for output, text in texts.items():
        Path(output).parent.mkdir(parents=True, exist_ok=True)
        replace_file(output, text.encode())
