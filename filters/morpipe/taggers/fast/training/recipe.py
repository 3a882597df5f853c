"""What a model is to be made of, besides its sentences."""

from dataclasses import dataclass
from pathlib import Path

from morpipe.stream.errors import UsageError
from morpipe.stream.languages import language_code
from morpipe.taggers.fast.stage import ENGLISH

MAX_LAYERS, MAX_WIDTH = 8, 1024


@dataclass(frozen=True)
class Recipe:
    """What is left as None has a default, or comes from `init`."""

    lang: str | None = None
    init: Path | None = None  # a model to adapt
    vectors: Path | None = None  # the folder of a BERT-like model
    lemmas: Path | None = None  # lines of `form UPOS lemma`
    epochs: int | None = None
    layers: int | None = None
    width: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.lang:
            language_code(self.lang)
        elif not self.init:
            raise UsageError("the model's language is not known", "give --lang, as fr or fra")
        if self.init and (self.vectors or self.layers or self.width):
            raise UsageError("--init brings its own --vectors, --layers and --width")
        if self.width and self.width not in range(32, MAX_WIDTH + 1, 32):
            raise UsageError(f"--width must be a multiple of 32, up to {MAX_WIDTH}")
        if self.layers and self.layers > MAX_LAYERS:
            raise UsageError(f"--layers can be {MAX_LAYERS} at most")
        if not 0 <= self.seed < 2**63:
            raise UsageError("--seed must be 0 or more, and under 2**63")

    @property
    def base(self) -> Path | None:
        """The file of the model to adapt."""
        return ENGLISH if self.init in (Path("en"), Path("eng")) else self.init
