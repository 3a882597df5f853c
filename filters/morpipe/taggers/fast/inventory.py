"""Everything in a model but its numbers: the words, tags and rules that they stand for."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from morpipe.taggers.fast.examples import Example, Tag, tag_of
from morpipe.taggers.fast.lemmas import Edit, edit_between
from morpipe.taggers.fast.spelling import features, plain
from morpipe.taggers.fast.splits import WHOLE, Split, SplitTable

T = TypeVar("T", bound=Hashable)

# With whole vectors of 32, torch never finishes a row in scalar code, which rounds otherwise.
Width = Annotated[int, Meta(ge=32, le=2048, multiple_of=32)]
Some = Annotated[list[T], Meta(min_length=1)]
_SURE_SHARE = 0.97


class Shape(Struct, frozen=True):
    """The sizes of the network."""

    layers: Annotated[int, Meta(ge=1, le=8)]
    state: Width  # of each direction of each LSTM layer
    feature: Width
    word: Width
    hidden: Width  # of the classifiers
    arc: Width


def shape_of(layers: int, width: int) -> Shape:
    narrow = max(32, width * 3 // 4 // 32 * 32)
    return Shape(layers, state=width, feature=narrow, word=2 * width, hidden=width, arc=narrow)


class Inventory(Struct):
    """Items are only ever appended to the lists, so that training can go on from a model."""

    lang: str
    shape: Shape
    pieces: list[str] = []  # one for each pretrained vector
    features: Some[str] = field(default_factory=lambda: [""])
    tags: Some[Tag] = []
    relations: Annotated[list[str], Meta(min_length=2)] = field(
        default_factory=lambda: ["root", "dep"]
    )
    edits: Some[Edit] = field(default_factory=lambda: [Edit(), Edit(lower=True)])
    splits: Some[Split] = field(default_factory=lambda: [WHOLE])
    productive_splits: list[int] = []
    familiar_splits: dict[str, list[int]] = {}
    lemmas: dict[str, str] = {}  # by `lemma_key`, where there is no doubt
    terminator: Tag = ("PUNCT", "", "")
    temperature: Annotated[float, Meta(gt=0)] = 1.0  # calibrates the probabilities of tags

    def __post_init__(self) -> None:
        choices = self.familiar_splits.values()
        numbers = {*self.productive_splits, *(n for choice in choices for n in choice)}
        if not numbers <= set(range(len(self.splits))):
            raise ValueError("there is no split of that number")


def lemma_key(form: str, tag: int | str) -> str:
    """A treebank's lemma is filed under its tag's number, and one from a list under its UPOS."""
    return f"{tag} {form}"


def numbered(items: Iterable[T]) -> dict[T, int]:
    return {item: number for number, item in enumerate(items)}


def extended(old: Inventory, examples: Sequence[Example], table: SplitTable) -> Inventory:
    """An inventory that also covers these sentences. Where the two differ, they prevail."""
    words = [word for example in examples for word in example.words]
    seen: Counter[str] = Counter()
    for form, count in Counter(word["form"] for word in words).items():
        seen.update(dict.fromkeys(features(form), count))
    ambiguous = (token for token, rules in table.familiar.items() if len(rules) > 1)
    terminators = Counter(tag_of(e.terminator) for e in examples if e.terminator)
    new = replace(
        old,
        features=_joined(
            old.features,
            (f"${word['upos']}" for word in words),
            (f"={token}" for token in ambiguous),
            (feature for feature, count in seen.items() if count >= _least_count(feature, seen)),
        ),
        tags=_joined(old.tags, map(tag_of, words)),
        relations=_joined(old.relations, (word["deprel"] for word in words)),
        terminator=max(terminators, key=terminators.__getitem__, default=old.terminator),
    )
    return _with_splits(_with_lemmas(new, examples), table)


def _least_count(feature: str, seen: Counter[str]) -> int:
    """Rare features cost space and time, which a small treebank has to spare."""
    return 1 if len(seen) < 15_000 else 3 if feature[0] == "=" else 8


def _with_lemmas(old: Inventory, examples: Sequence[Example]) -> Inventory:
    tags = numbered(old.tags)
    found: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for example in examples:
        for word in example.words:
            if "lemma" in word:
                found[plain(word["form"]), tags[tag_of(word)]][word["lemma"]] += 1
    lemmas, uses = dict(old.lemmas), Counter[Edit]()
    for (form, tag), counts in found.items():
        [(lemma, count)] = counts.most_common(1)
        sure = count >= _SURE_SHARE * counts.total()
        if sure:
            lemmas[lemma_key(form, tag)] = lemma
        else:
            lemmas.pop(lemma_key(form, tag), None)
        for lemma in counts:
            uses[edit_between(form, lemma)] += 1 if sure else 2
    edits = _joined(old.edits, (edit for edit, count in uses.items() if count >= 2))
    return replace(old, lemmas=lemmas, edits=edits)


def _with_splits(old: Inventory, table: SplitTable) -> Inventory:
    splits = _joined(old.splits, table.rules.values())
    numbers = numbered(splits)
    familiar = dict(old.familiar_splits)
    for token, rules in table.familiar.items():
        if rules != [WHOLE] or token in familiar or any(r.fits(token) for r in table.productive):
            familiar[token] = [numbers[rule] for rule in rules]
    productive = [numbers[rule] for rule in table.productive]
    return replace(old, splits=splits, productive_splits=productive, familiar_splits=familiar)


def _joined(*parts: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(item for part in parts for item in part))
