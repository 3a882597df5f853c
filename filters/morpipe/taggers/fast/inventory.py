"""Everything in a model but its numbers: the words, tags and rules that they stand for."""

from collections.abc import Hashable, Iterable
from itertools import count
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, field

from morpipe.taggers.fast.lemma_edits import LemmaEdit
from morpipe.taggers.fast.token_splits import WHOLE, SplitRule
from morpipe.taggers.fast.word_spelling import fold

T = TypeVar("T", bound=Hashable)

# With whole vectors of 32, no row is ever finished in scalar code, which rounds otherwise.
LayerWidth = Annotated[int, Meta(ge=32, le=2048, multiple_of=32)]
NonEmptyList = Annotated[list[T], Meta(min_length=1)]
FullTag = tuple[str, str, str]  # UPOS, XPOS and FEATS, each empty if the treebank has none


class NetworkShape(Struct, frozen=True):
    """The sizes of the network."""

    layers: Annotated[int, Meta(ge=1, le=8)]
    state: LayerWidth  # of each direction of each LSTM layer
    feature: LayerWidth
    word: LayerWidth
    hidden: LayerWidth  # of the classifiers
    arc: LayerWidth


def shape_of(layers: int, width: int) -> NetworkShape:
    narrow = max(32, width * 3 // 4 // 32 * 32)
    return NetworkShape(
        layers, state=width, feature=narrow, word=2 * width, hidden=width, arc=narrow
    )


class ModelInventory(Struct):
    """Items are only ever appended to the lists, so that training can go on from a model."""

    lang: str
    shape: NetworkShape
    pieces: list[str] = []  # one for each pretrained vector
    features: NonEmptyList[str] = field(default_factory=lambda: [""])
    tags: NonEmptyList[FullTag] = []
    relations: Annotated[list[str], Meta(min_length=2)] = field(
        default_factory=lambda: ["root", "dep"]
    )
    edits: NonEmptyList[LemmaEdit] = field(
        default_factory=lambda: [LemmaEdit(), LemmaEdit(lower=True)]
    )
    splits: NonEmptyList[SplitRule] = field(default_factory=lambda: [WHOLE])
    productive_splits: list[int] = []
    familiar_splits: dict[str, list[int]] = {}
    lemmas: dict[str, str] = {}  # by `lemma_key`, where there is no doubt
    corrected: list[str] = []  # words whose class or lemma a user set, and no rule may change
    terminator: FullTag = ("PUNCT", "", "")
    temperature: Annotated[float, Meta(gt=0)] = 1.0  # calibrates the probabilities of tags
    parse_temperature: Annotated[float, Meta(gt=0)] = 1.0  # and those of heads and relations

    def __post_init__(self) -> None:
        choices = self.familiar_splits.values()
        numbers = {*self.productive_splits, *(n for choice in choices for n in choice)}
        if not numbers <= set(range(len(self.splits))):
            raise ValueError("there is no split of that number")

    def splits_for(self, token: str) -> list[int]:
        """The numbers of the rules that may cut a token. Rule 0 leaves it whole."""
        folded = fold(token)
        fitting = (n for n in self.productive_splits if self.splits[n].fits(folded))
        return self.familiar_splits.get(folded) or [0, *fitting]


def lemma_key(form: str, tag: int | str) -> str:
    """A treebank's lemma is filed under its tag's number, and one from a list under its UPOS."""
    return f"{tag} {form}"


def numbered(items: Iterable[T]) -> dict[T, int]:
    return dict(zip(items, count()))
