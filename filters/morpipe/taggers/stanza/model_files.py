"""The files of one language's models, as Stanza's options name them."""

from pathlib import Path
from typing import NamedTuple

from morpipe.languages.parts.tagging import tagging_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import short_code

BUNDLED = Path(__file__).parents[2] / "models" / "stanza"
PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse")
# The processors that may need each shared file. One that was trained without it ignores it.
_USERS = {
    "pretrain": ("pos", "lemma", "depparse"),
    "forward_charlm": ("tokenize", "pos", "lemma", "depparse"),
    "backward_charlm": ("pos", "lemma", "depparse"),
}


class ModelFiles(NamedTuple):
    lang: str  # as Stanza names it
    package: str
    paths: dict[str, Path]  # by option: `pos_model_path`, `pos_pretrain_path`

    def has(self, processor: str) -> bool:
        return f"{processor}_model_path" in self.paths


def bundled_files(lang: str) -> ModelFiles | None:
    package = tagging_of(lang).stanza.bundled
    return _found(BUNDLED, short_code(lang), package) if package else None


def in_folder(folder: Path, lang: str) -> ModelFiles:
    return _found(folder, short_code(lang), folder.resolve().name)


def _found(folder: Path, lang: str, package: str) -> ModelFiles:
    """`pos.pt` and `depparse.pt`, with whichever of the other processors and vectors are there."""
    present = {path.stem: path for path in folder.glob("*.pt")}
    needed = ["pos", "depparse", *(["tokenize"] if "mwt" in present else [])]
    if missing := [f"{name}.pt" for name in needed if name not in present]:
        problem = f"not a folder of Stanza models: it has no {' or '.join(missing)}"
        raise MorpipeError(problem, place=str(folder))
    paths = {f"{name}_model_path": present[name] for name in PROCESSORS if name in present}
    for shared in present.keys() & _USERS:
        users = (name for name in _USERS[shared] if name in present)
        paths |= {f"{name}_{shared}_path": present[shared] for name in users}
    return ModelFiles(lang, package, paths)
