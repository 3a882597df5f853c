"""The items that the measures look for, read from the definitions of each language."""

import re
import tomllib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE, measured_language, measuring_of
from morpipe.search.attributes import SearchedUtterance
from morpipe.search.conditions import WordCondition, joined
from morpipe.search.query_parser import QueryParser
from morpipe.stream.records import Record

_FILES = ("morphemes", "ipsyn", "dss")  # each may use the names of those before it
_WORD_LIST = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True, eq=False)
class ScoredItem:
    """The head of each file of definitions says what the fields mean."""

    id: str
    name: str
    example: str
    queries: tuple[WordCondition, ...] = field(default=(), repr=False)
    phrase: tuple[str, ...] = field(default=(), repr=False)
    second: WordCondition | None = field(default=None, repr=False)
    omission: WordCondition | None = field(default=None, repr=False)
    credits: Mapping[str, WordCondition | None] = field(default_factory=dict, repr=False)


class ItemEvidence(NamedTuple):
    """The utterance behind a point or a count."""

    item: ScoredItem
    record: Record
    words: tuple[int, ...]  # indexes into the record's `words`
    points: int = 1
    via: ScoredItem | None = None  # the harder item of IPSyn that it was credited from


def items_of(measure: str, lang: str = ASSUMED_LANGUAGE) -> list[ScoredItem]:
    """Of `morphemes`, `ipsyn` or `dss`, in the order of the file."""
    return _definitions(lang)[0][measure]


def all_terms() -> Mapping[str, WordCondition]:
    """What `$name` may be in a query: a term of the grammar, or an item."""
    return _definitions(ASSUMED_LANGUAGE)[1]


def find(
    measure: str, utterance: SearchedUtterance, unwanted: Container[ScoredItem] = ()
) -> Iterator[tuple[ScoredItem, int, int]]:
    """Word by word: each item that is met, the word's index, and which of its queries met it."""
    lang = measured_language(utterance.record)
    for at, word in enumerate(utterance.words):
        for item, number, rest in _candidates(lang, measure, word.get("upos", ""), word["deprel"]):
            if item not in unwanted and (rest is True or rest.holds(utterance, at)):
                yield item, at, number


@lru_cache(maxsize=4096)
def _candidates(
    lang: str, measure: str, upos: str, deprel: str
) -> list[tuple[ScoredItem, int, WordCondition | Literal[True]]]:
    """A word's tag and relation rule out most queries, and shorten the others."""
    known = {"upos": upos, "deprel": deprel}
    return [
        (item, number, rest)
        for item in items_of(measure, lang)
        for number, query in enumerate(item.queries)
        if (rest := query.given(known))
    ]


def phrase_of(item: ScoredItem, utterance: SearchedUtterance, at: int) -> list[int]:
    """The indexes of an exemplar's UD words, the key word among them."""
    words = {at}
    for step in item.phrase:
        words.update(_reached(step, utterance, at))
    return sorted(words)


def evidence_of(
    item: ScoredItem, utterance: SearchedUtterance, phrase: Iterable[int], points: int = 1
) -> ItemEvidence:
    indexes = {utterance.words[at].get("word") for at in phrase}
    return ItemEvidence(
        item, utterance.record, tuple(sorted(i for i in indexes if i is not None)), points
    )


def _reached(step: str, utterance: SearchedUtterance, at: int) -> Iterable[int]:
    match step.split("."):
        case ["head"]:
            return utterance.head(at)
        case ["head", relation]:
            return [w for head in utterance.head(at) for w in _reached(relation, utterance, head)]
        case ["previous"]:
            return range(max(at - 1, 0), at)
        case ["utterance"]:
            return range(len(utterance.words))
        case ["subtree"]:
            subtree = [at]
            for word in subtree:
                subtree += utterance.children[word]
            return subtree
    relations = ((child, utterance.words[child]["deprel"]) for child in utterance.children[at])
    return [child for child, deprel in relations if step in (deprel, deprel.partition(":")[0])]


@cache
def _definitions(lang: str) -> tuple[dict[str, list[ScoredItem]], dict[str, WordCondition]]:
    terms: dict[str, WordCondition] = {}
    lists = measuring_of(lang).word_lists()

    def parsed(text: str) -> WordCondition:
        text = _WORD_LIST.sub(lambda name: "|".join(sorted(lists[name[1]])), text)
        return QueryParser(text, lambda: terms).condition()

    def define(table: dict[str, str]) -> None:
        for name, text in table.items():
            terms[name] = parsed(text)

    define(_read(lang, "grammar"))
    items: dict[str, list[ScoredItem]] = {measure: [] for measure in _FILES}
    for measure in _FILES:
        entries = _read(lang, measure)
        define(entries.pop("terms", {}))
        for id, entry in entries.items():
            item = _item(id, entry, parsed)
            items[measure].append(item)
            terms[id] = joined(item.queries, decisive=True)
    return items, terms


def _read(lang: str, name: str) -> dict[str, Any]:
    folder = measuring_of(lang).definitions
    if not folder or not (path := folder / f"{name}.toml").exists():
        return {}
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _item(id: str, entry: dict[str, Any], parsed: Callable[[str], WordCondition]) -> ScoredItem:
    query = entry["query"]
    return ScoredItem(
        id=id,
        name=entry["name"],
        example=entry["example"],
        queries=tuple(map(parsed, [query] if isinstance(query, str) else query)),
        phrase=tuple(entry.get("phrase", "").split()),
        second=parsed(entry["second"]) if "second" in entry else None,
        omission=parsed(entry["omission"]) if "omission" in entry else None,
        credits=dict.fromkeys(entry.get("credits", ()))
        | {name: parsed(text) for name, text in entry.get("credits_if", {}).items()},
    )
