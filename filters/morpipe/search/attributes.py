"""What a query can ask about a word: its attributes, and the words that it is related to."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property, lru_cache

from morpipe.languages.parts.endings import Endings, endings_of
from morpipe.languages.parts.measuring import measured_language
from morpipe.mor.analysis import FinishedAnalysis
from morpipe.stream.misc_flags import CONFIDENCE, PARSE_CONFIDENCE
from morpipe.stream.records import Mark, Omission, Record, UdWord, Uncounted
from morpipe.ud.word import parse_feats, word_set

_NO_MARK = Mark(word=0)


class SearchedUtterance:
    """The words of a finished analysis or, if it has none, those of the transcript."""

    def __init__(self, analysis: FinishedAnalysis, *, terminator: bool = False) -> None:
        self.analysis = analysis
        self.record = analysis.record
        self.marks = analysis.marks if "marks" in self.record else {}
        self.answers: dict[tuple[object, int], bool] = {}  # for conditions to keep theirs in
        self.beside: dict[int, tuple[Uncounted | Omission, int]] = {}  # see `beside_words`
        if analysis.words:
            self.words = analysis.with_terminator() if terminator else analysis.words
        else:
            self.words = _untagged_words(self.record, terminator)

    @cached_property
    def children(self) -> list[list[int]]:
        """The indexes of each word's dependents, in order."""
        children: list[list[int]] = [[] for _ in self.words]
        for at, word in enumerate(self.words):
            if word["head"]:
                children[word["head"] - 1].append(at)
        return children

    def head(self, at: int) -> list[int]:
        return [head - 1] if (head := self.words[at]["head"]) else []

    def siblings(self, at: int) -> list[int]:
        """The dependents of the word's head, itself among them."""
        return self.children[head - 1] if (head := self.words[at]["head"]) else []

    def mark(self, at: int) -> Mark:
        return self.marks.get(self.words[at].get("word", -1), _NO_MARK)

    def written(self, at: int) -> str:
        """The word of the transcript that this is, or is a piece of."""
        if (index := self.words[at].get("word")) is None:
            form = self.words[at]["form"]
            return form if at in self.beside else self.record.get("end", form)
        return self.record["words"][index]

    def spoken(self, at: int) -> str:
        return self._spoken[at] if self.marks else self.words[at]["form"]

    def ending(self, at: int) -> str:
        word, ending_of = self.words[at], self._endings.ending_of
        return ending_of(self.spoken(at), word.get("lemma", word["form"]), word.get("upos", ""))

    def omitted(self, at: int) -> str:
        """The words that are coded as missing just before this one."""
        index = self.words[at].get("word", len(self.record["words"]))
        if "omitted" not in self.record or (at and self.words[at - 1].get("word") == index):
            return ""
        return "|".join(o["form"].lower() for o in self.record["omitted"] if o["before"] == index)

    def uncounted(self, at: int) -> str:
        """Why it is no counted word."""
        return str(self.beside[at][0].get("kind", "omitted")) if at in self.beside else ""

    def stutter(self, at: int) -> str:
        if "stutters" not in self.record or self.uncounted(at) == "omitted":
            return ""
        if at in self.beside:
            return self._stutters.get((None, self.beside[at][1]), "")
        return self._stutters.get((self.words[at].get("word"), None), "")

    @cached_property
    def _stutters(self) -> dict[tuple[int | None, int | None], str]:
        kinds: dict[tuple[int | None, int | None], dict[str, None]] = {}
        for it in self.record["stutters"]:
            kinds.setdefault((it.get("word"), it.get("uncounted")), {})[it["kind"]] = None
        return {place: "|".join(found) for place, found in kinds.items()}

    @cached_property
    def _endings(self) -> Endings:
        return endings_of(measured_language(self.record))

    @cached_property
    def _spoken(self) -> list[str]:
        groups, spoken_forms = enumerate(self.analysis.groups()), self._endings.spoken_forms
        said = [form for at, group in groups for form in spoken_forms(group, self.marks.get(at))]
        return said + [word["form"] for word in self.words[len(said) :]]


def _untagged_words(record: Record, terminator: bool) -> list[UdWord]:
    forms = enumerate(record.get("words", ()))
    words: list[UdWord] = [{"id": at + 1, "form": form, "word": at} for at, form in forms]
    if terminator and words and "end" in record:
        words.append({"id": len(words) + 1, "form": record["end"]})
    return words


AttributeReader = Callable[[SearchedUtterance, int], str]

RELATIONS: dict[str, Callable[[SearchedUtterance, int], Iterable[int]]] = {
    "head": SearchedUtterance.head,
    "child": lambda u, at: u.children[at],
    "sibling_before": lambda u, at: [other for other in u.siblings(at) if other < at],
    "sibling_after": lambda u, at: [other for other in u.siblings(at) if other > at],
    "previous": lambda u, at: range(max(at - 1, 0), at),
    "next": lambda u, at: range(at + 1, min(at + 2, len(u.words))),
    "earlier": lambda u, at: range(at - 1, -1, -1),
    "later": lambda u, at: range(at + 1, len(u.words)),
}


def cell_text(value: object) -> str:
    """A value as the tables write it: `20.33`, `24`, and nothing for `None`."""
    if isinstance(value, float):
        return f"{value:.3f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def _record_key(key: str) -> AttributeReader:
    return lambda u, at: cell_text(u.record.get(key))


def _word_key(key: str) -> AttributeReader:
    return lambda u, at: u.words[at].get(key, "")  # type: ignore[return-value]


def _side(u: SearchedUtterance, at: int) -> str:
    head = u.words[at]["head"]
    return "" if not head else "left" if at < head else "right"


def _language(u: SearchedUtterance, at: int) -> str:
    return u.words[at].get("lang") or "|".join(u.mark(at).get("langs", [u.record.get("lang", "")]))


def _head_id(u: SearchedUtterance, at: int) -> str:
    return "" if at in u.beside else str(sum(u.words[head]["id"] for head in u.head(at)))


def _chunk(u: SearchedUtterance, at: int) -> str:
    word = u.words[at]
    if "word" in word:
        return u.analysis.chunks[word["id"] - 1]
    return u.written(at) if word["id"] else ""


# `ud2table`'s columns, and a few that only queries have.
RECORD_KEYS = word_set(
    "file line utt corpus speaker role months child_months gem sex group date task dialect"
)
OF_UTTERANCE: dict[str, AttributeReader] = {
    key: _record_key(key) for key in sorted(RECORD_KEYS)
} | {
    "start_ms": lambda u, at: cell_text(u.record.get("time", [None])[0]),
    "end_ms": lambda u, at: cell_text(u.record.get("time", [None])[-1]),
    "postcodes": lambda u, at: "|".join(u.record.get("postcodes", ())),
    "end": lambda u, at: u.record.get("end", ""),
}
_OF_WORD: dict[str, AttributeReader] = {
    "lang": _language,
    "word_index": lambda u, at: str(u.words[at].get("word", -1) + 1 or ""),
    "word": SearchedUtterance.written,
    "said": lambda u, at: u.mark(at).get("said", ""),
    "errors": lambda u, at: "|".join(u.mark(at).get("errors", ())),
    "special_form": lambda u, at: u.mark(at).get("form", ""),
    "omitted": lambda u, at: u.omitted(at),
    "uncounted": SearchedUtterance.uncounted,
    "stutter": SearchedUtterance.stutter,
}
_UD_KEYS = ("form", "lemma", "upos", "xpos", "feats", "deprel")
_OF_UD_WORD: dict[str, AttributeReader] = {key: _word_key(key) for key in _UD_KEYS} | {
    "gra_index": lambda u, at: str(u.words[at]["id"] or ""),
    "head": _head_id,
    "head_lemma": lambda u, at: "".join(u.words[head].get("lemma", "") for head in u.head(at)),
    "mor": _chunk,
    "confidence": lambda u, at: cell_text(CONFIDENCE.of(u.words[at])),
    "parse_confidence": lambda u, at: cell_text(PARSE_CONFIDENCE.of(u.words[at])),
    "spoken": lambda u, at: u.spoken(at),
    "ending": SearchedUtterance.ending,
    "side": _side,
}
_READERS = OF_UTTERANCE | _OF_WORD | _OF_UD_WORD

# A treebank may have other features, so these serve only to catch a misspelling.
_FEATURES = word_set(
    """Abbr Animacy Aspect Case Clitic Clusivity Definite Degree Deixis Evident ExtPos Foreign
    Gender Mood NounClass Number NumForm NumType Person Polarity Polite Poss PronType Reflex
    Tense Typo VerbForm VerbType Voice"""
)
_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(?:\[[a-z]+\])?")
_ELSEWHERE = {"pos": "upos", "tag": "upos", "dep": "deprel", "age": "months"}  # in other tools
_features_of = lru_cache(maxsize=1024)(parse_feats)


def reader_of(attribute: str) -> AttributeReader:
    """What gives an attribute's text, which is empty if the word has no such thing."""
    return _READERS.get(attribute) or (
        lambda u, at: _features_of(u.words[at].get("feats", "")).get(attribute, "")
    )


def needs_tags(attribute: str) -> bool:
    return attribute not in OF_UTTERANCE and attribute not in _OF_WORD


def attribute_problem(name: str) -> str:
    """Why this is no attribute, and what may be meant. Empty if it is one."""
    if name in _READERS or name.partition("[")[0] in _FEATURES:
        return ""
    known = {attribute.lower(): attribute for attribute in (*_FEATURES, *_READERS)} | _ELSEWHERE
    if close := get_close_matches(name.lower(), known, 1, 0.8):
        return f"{name} is no attribute; try {known[close[0]]}"
    if _FEATURE.fullmatch(name):
        return ""
    return f"{name} is no attribute; use a feature such as Tense, or one of {', '.join(_READERS)}"
