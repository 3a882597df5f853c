"""What a model or a teacher is to be made of, besides its treebanks, and how."""

from dataclasses import dataclass
from os import fspath
from pathlib import Path

from morpipe.stream.arguments import AnyPath, Paths
from morpipe.stream.errors import MorpipeError, UsageError

MAX_LAYERS, MAX_WIDTH, MAX_VARIATIONS = 8, 1024, 1000
_VARIATIONS = 2


@dataclass(frozen=True)
class TrainingRecipe:
    """What is left as None has a default, or comes from `init`."""

    lang: str | None = None
    init: Path | None = None  # a model to adapt
    vectors: Path | None = None  # the folder of a BERT-like model
    epochs: int | None = None
    layers: int | None = None
    width: int | None = None
    labelled: Paths = ()  # what a teacher made of other text
    seed: int = 0
    device: str = "cpu"

    def __post_init__(self) -> None:
        if not self.lang and not self.init:
            raise UsageError("the model's language is not known", "give --lang, as fr or fra")
        if self.init and (self.vectors or self.layers or self.width):
            raise UsageError("--init brings its own --vectors, --layers and --width")
        if self.width and self.width not in range(32, MAX_WIDTH + 1, 32):
            raise UsageError(f"--width must be a multiple of 32, up to {MAX_WIDTH}")
        if self.layers and self.layers > MAX_LAYERS:
            raise UsageError(f"--layers can be {MAX_LAYERS} at most")
        _check_seed(self.seed)


@dataclass(frozen=True)
class TeacherRecipe:
    encoder: str  # a pretrained one's folder or name
    epochs: int | None = None
    layers: int | None = None
    seed: int = 0
    device: str = "cpu"

    def __post_init__(self) -> None:
        _check_seed(self.seed)


@dataclass(frozen=True)
class TeachingRecipe:
    """A teacher, and what it is to label."""

    teacher: TeacherRecipe
    related: Paths  # treebanks that only the teacher learns from
    unlabelled: Paths
    variations: int | None  # on each sentence of the treebanks

    def __post_init__(self) -> None:
        if not variations_asked(self.variations) and not self.unlabelled:
            raise UsageError("the teacher would have nothing to label", "give --unlabelled")


def variations_asked(variations: int | None) -> int:
    if not 0 <= (variations or 0) <= MAX_VARIATIONS:
        raise UsageError(f"--variations must be from 0 to {MAX_VARIATIONS:,}")
    return _VARIATIONS if variations is None else variations


def _check_seed(seed: int) -> None:
    if not 0 <= seed < 2**63:
        raise UsageError("--seed must be 0 or more, and under 2**63")


def checkpoint_of(output: AnyPath) -> Path:
    return Path(f"{fspath(output)}.checkpoint")


def refuse_to_lose(*unfinished: Path) -> None:
    for left in filter(Path.exists, unfinished):
        remedy = "give --resume, or delete it to start again"
        raise MorpipeError("an unfinished training left this", remedy, place=str(left))
