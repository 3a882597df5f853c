"""The items that the measures look for, read from the definitions of each language."""

import re
import tomllib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE, measured_language, measuring_of
from morpipe.mor.analysis import FinishedAnalysis
from morpipe.search.attributes import SearchedUtterance
from morpipe.search.conditions import WordCondition, joined
from morpipe.search.query_parser import QueryParser
from morpipe.stream.records import Record

_FOR_ANY_LANGUAGE = Path(__file__).with_name("definitions")
# Each may use the names of those before it.
_FILES = (
    *("grammar", "overregularized", "contexts", "morphemes"),
    *("ipsyn", "dss", "clauses", "word_classes", "ideas"),
)
_WORD_LIST = re.compile(r"\{([a-z_]+)\}")
_SETTINGS = ("in_narrative", "told_in_past")


@dataclass(frozen=True, eq=False)
class ScoredItem:
    """The head of each file of definitions says what the fields mean."""

    id: str
    name: str
    example: str
    queries: tuple[WordCondition, ...] = field(default=(), repr=False)
    phrase: tuple[str, ...] = field(default=(), repr=False)
    second: WordCondition | None = field(default=None, repr=False)
    credits: Mapping[str, WordCondition | None] = field(default_factory=dict, repr=False)
    omission: WordCondition | None = field(default=None, repr=False)
    wrong: WordCondition | None = field(default=None, repr=False)
    seen: bool = field(default=False, repr=False)
    tense: tuple[str, ...] = field(default=(), repr=False)
    short_scale: bool = field(default=True, repr=False)


_KEYS = {*ScoredItem.__annotations__, "query", "credits_if"} - {"id", "queries"}


class ItemEvidence(NamedTuple):
    """The utterance behind a point or a count."""

    item: ScoredItem
    record: Record
    words: tuple[int, ...]  # indexes into the record's `words`
    points: int = 1
    via: ScoredItem | None = None  # the harder item of IPSyn that it was credited from


class _WordKind(NamedTuple):
    """What is known of a word at a glance. It rules out most queries, and shortens the others."""

    lang: str
    upos: str
    deprel: str
    ending: str
    has_codes: bool  # its utterance

    def known(self) -> dict[str, str]:
        uncoded = dict.fromkeys(() if self.has_codes else ("said", "errors", "omitted"), "")
        return {"upos": self.upos, "deprel": self.deprel, "ending": self.ending} | uncoded


class SampledUtterance(SearchedUtterance):
    """An utterance, with those of the `_SETTINGS` that its sample shows to hold of it."""

    def __init__(self, analysis: FinishedAnalysis) -> None:
        # A word that is omitted at the end is seen from the terminator.
        has_omission = "omitted" in analysis.record
        super().__init__(analysis, terminator=has_omission)
        self.settings: set[str] = set()
        lang, has_codes = measured_language(self.record), has_omission or bool(self.marks)
        self.kinds = [
            _WordKind(lang, word.get("upos", ""), word["deprel"], self.ending(at), has_codes)
            for at, word in enumerate(self.words)
        ]

    def settle(self, setting: str) -> None:
        self.settings.add(setting)
        self.answers.clear()


class _InSetting(NamedTuple):
    name: str

    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        return isinstance(utterance, SampledUtterance) and self.name in utterance.settings

    def given(self, known: Mapping[str, str]) -> WordCondition | bool:
        return self


class _HasCodes:
    """`$has_codes`, which spares most utterances the search for what a transcriber noted."""

    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        return bool(utterance.marks) or "omitted" in utterance.record

    def given(self, known: Mapping[str, str]) -> WordCondition | bool:
        return "errors" not in known and self


def items_of(measure: str, lang: str = ASSUMED_LANGUAGE) -> list[ScoredItem]:
    """Those of one of the `_FILES`, in its order."""
    return _definitions(lang)[0][measure]


def all_terms() -> Mapping[str, WordCondition]:
    """What `$name` may be in a query: a term of the grammar, or an item."""
    return _definitions(ASSUMED_LANGUAGE)[1]


def words_that_are(term: str, utterance: SampledUtterance) -> Iterator[int]:
    """The indexes of the words that meet a term; none if their language does not define it."""
    for at, kind in enumerate(utterance.kinds):
        rest = _left_to_test(term, kind)
        if rest is True or (rest and rest.holds(utterance, at)):
            yield at


def word_is(term: str, utterance: SampledUtterance, at: int) -> bool:
    rest = _left_to_test(term, utterance.kinds[at])
    return rest if isinstance(rest, bool) else rest.holds(utterance, at)


def has_word(term: str, utterance: SampledUtterance) -> bool:
    return next(words_that_are(term, utterance), None) is not None


def find(
    measure: str,
    utterance: SampledUtterance,
    unwanted: Container[ScoredItem] = (),
    key: Literal["query", "omission", "wrong"] = "query",
) -> Iterator[tuple[ScoredItem, int, int]]:
    """Word by word: each item that is met, the word's index, and which of its queries met it."""
    for at, kind in enumerate(utterance.kinds):
        for item, number, rest in _candidates(measure, key, kind):
            if item not in unwanted and (rest is True or rest.holds(utterance, at)):
                yield item, at, number


@lru_cache(maxsize=1 << 14)
def _candidates(
    measure: str, key: str, kind: _WordKind
) -> list[tuple[ScoredItem, int, WordCondition | Literal[True]]]:
    known = kind.known()
    return [
        (item, number, rest)
        for item in items_of(measure, kind.lang)
        for number, query in enumerate(item.queries if key == "query" else [getattr(item, key)])
        if query and (rest := query.given(known))
    ]


@lru_cache(maxsize=1 << 14)
def _left_to_test(term: str, kind: _WordKind) -> WordCondition | bool:
    condition = _definitions(kind.lang)[1].get(term)
    return condition is not None and condition.given(kind.known())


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
    terms: dict[str, WordCondition] = {name: _InSetting(name) for name in _SETTINGS}
    terms["has_codes"] = _HasCodes()
    lists = measuring_of(lang).word_lists()

    def parsed(text: str) -> WordCondition:
        text = _WORD_LIST.sub(lambda name: "|".join(sorted(lists[name[1]])), text)
        return QueryParser(text, lambda: terms).condition()

    items: dict[str, list[ScoredItem]] = {name: [] for name in _FILES}
    for name in _FILES:
        entries = _read(lang, name)
        for id, entry in (entries.pop("terms", {}) | entries).items():
            if isinstance(entry, str):
                terms[id] = parsed(entry)
                continue
            items[name].append(item := _item(id, entry, parsed))
            terms[id] = joined(item.queries, decisive=True)
            lacks = {f"{id}_omission": item.omission, f"{id}_wrong": item.wrong}
            terms |= {term: query for term, query in lacks.items() if query}
    return items, terms


def _read(lang: str, name: str) -> dict[str, Any]:
    for folder in filter(None, (measuring_of(lang).definitions, _FOR_ANY_LANGUAGE)):
        if (path := folder / f"{name}.toml").exists():
            return tomllib.loads(path.read_text(encoding="utf-8"))
    return {}


def _item(id: str, entry: dict[str, Any], parsed: Callable[[str], WordCondition]) -> ScoredItem:
    def optional(key: str) -> WordCondition | None:
        return parsed(entry[key]) if key in entry else None

    if unknown := entry.keys() - _KEYS:
        raise ValueError(f"the definition of {id} has the unknown key {min(unknown)}")
    query = entry["query"]
    return ScoredItem(
        id=id,
        name=entry["name"],
        example=entry["example"],
        queries=tuple(map(parsed, [query] if isinstance(query, str) else query)),
        phrase=tuple(entry.get("phrase", "").split()),
        second=optional("second"),
        credits=dict.fromkeys(entry.get("credits", ()))
        | {name: parsed(text) for name, text in entry.get("credits_if", {}).items()},
        omission=optional("omission"),
        wrong=optional("wrong"),
        seen=entry.get("seen", False),
        tense=tuple(entry.get("tense", "").split()),
        short_scale=entry.get("short_scale", True),
    )
