"""Extending an inventory by the words, tags and rules of a treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from morpipe.taggers.fast.inventory import ModelInventory, lemma_key, numbered
from morpipe.taggers.fast.lemma_edits import LemmaEdit
from morpipe.taggers.fast.token_splits import WHOLE
from morpipe.taggers.fast.training.lemma_rules import edit_between
from morpipe.taggers.fast.training.split_rules import SplitTable, learn_splits
from morpipe.taggers.fast.training.treebank import TreebankSentence, tag_of
from morpipe.taggers.fast.word_spelling import features, plain

T = TypeVar("T")

_SURE_SHARE = 0.97
_SELDOM = 8


def extended(old: ModelInventory, examples: Sequence[TreebankSentence]) -> ModelInventory:
    """An inventory that also covers these sentences. Where the two differ, they prevail."""
    cuts = (token.folded for example in examples for token in example.tokens)
    table = learn_splits(cuts, [old.splits[number] for number in old.productive_splits])
    words = [word for example in examples for word in example.words]
    seen = _feature_counts(word["form"] for word in words)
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


def with_room_for(labelled: Sequence[TreebankSentence], old: ModelInventory) -> ModelInventory:
    """With the tags of a teacher's sentences, and at most half as many features again.

    Their lemmas and splits are only guesses, so they are learnt but not listed.
    """
    words = [word for example in labelled for word in example.words]
    known = set(old.features)
    counts = _feature_counts(word["form"] for word in words).most_common()
    new = [feature for feature, count in counts if count >= _SELDOM and feature not in known]
    return replace(
        old,
        features=[*old.features, *new[: len(known) // 2]],
        tags=_joined(old.tags, map(tag_of, words)),
        relations=_joined(old.relations, (word["deprel"] for word in words)),
    )


def _feature_counts(forms: Iterable[str]) -> Counter[str]:
    seen: Counter[str] = Counter()
    for form, count in Counter(forms).items():
        seen.update(dict.fromkeys(features(form), count))
    return seen


def _least_count(feature: str, seen: Counter[str]) -> int:
    """Rare features cost space and time, which a small treebank has to spare."""
    return 1 if len(seen) < 15_000 else 3 if feature[0] == "=" else _SELDOM


def _with_lemmas(old: ModelInventory, examples: Sequence[TreebankSentence]) -> ModelInventory:
    tags = numbered(old.tags)
    found: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for example in examples:
        for word in example.words:
            if "lemma" in word:
                found[plain(word["form"]), tags[tag_of(word)]][word["lemma"]] += 1
    lemmas, uses = dict(old.lemmas), Counter[LemmaEdit]()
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


def _with_splits(old: ModelInventory, table: SplitTable) -> ModelInventory:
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
