"""What a model is to be made of, besides its treebanks, and how."""

from dataclasses import dataclass
from pathlib import Path

from morpipe.stream.arguments import Paths
from morpipe.stream.errors import UsageError

MAX_LAYERS, MAX_WIDTH, MAX_VARIATIONS = 8, 1024, 1000


@dataclass(frozen=True)
class TrainingRecipe:
    """What is left as None has a default, or comes from `init`."""

    lang: str | None = None
    init: Path | None = None  # a model to adapt
    vectors: Path | None = None  # the folder of a BERT-like model
    epochs: int | None = None
    layers: int | None = None
    width: int | None = None
    teacher: str | None = None  # a pretrained encoder's folder or name
    teacher_epochs: int | None = None
    related: Paths = ()  # treebanks that only the teacher learns from
    unlabelled: Paths = ()
    variations: int | None = None  # on each sentence of the treebanks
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
        if not 0 <= self.seed < 2**63:
            raise UsageError("--seed must be 0 or more, and under 2**63")
        if not 0 <= (self.variations or 0) <= MAX_VARIATIONS:
            raise UsageError(f"--variations must be from 0 to {MAX_VARIATIONS:,}")
        if not self.teacher and (
            self.unlabelled or self.related or self.teacher_epochs or self.variations
        ):
            problem = "--unlabelled, --related, --variations and --teacher-epochs are for a teacher"
            raise UsageError(problem, "give --teacher, as FacebookAI/xlm-roberta-base")
        if self.teacher and self.variations == 0 and not self.unlabelled:
            raise UsageError("the teacher would have nothing to label", "give --unlabelled")


@dataclass(frozen=True)
class RunFiles:
    """The model, and what stands beside it until the training ends."""

    model: Path

    @property
    def checkpoint(self) -> Path:
        return Path(f"{self.model}.checkpoint")

    @property
    def teacher(self) -> Path:
        return Path(f"{self.model}.teacher")
