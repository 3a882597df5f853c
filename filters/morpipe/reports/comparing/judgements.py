"""What each of two transcripts says of the same word, or of the same gap between words."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from morpipe.reports.comparing.alignment import Pair, Token, is_same
from morpipe.stream.records import Record, UdWord
from morpipe.stream.tier_syntax import fields_of

# The place of a UD word: its token's number among the pairs, and its own within that token.
_Place = tuple[int, int]


class Judgement(NamedTuple):
    """Two labels that should be the same, and how to show each where it is not."""

    kind: str
    pair: Pair
    first: Hashable
    second: Hashable
    shown: tuple[str, str] | None = None


def speaker_names(pairs: Sequence[Pair]) -> dict[str, str]:
    """The first transcript's code for each of the second's speakers.

    A code that both have means one person. The others, such as a recognizer's, are matched by
    the words that they share.
    """
    own = {first.speaker for first, _ in pairs if first}
    other = {second.speaker for _, second in pairs if second}
    names = {code: code for code in own & other}
    shared = Counter((first.speaker, second.speaker) for first, second in pairs if first and second)
    for (first, second), _ in shared.most_common():
        if second not in names and first not in names.values():
            names[second] = first
    return {code: names.get(code, code) for code in other}


def of_transcription(pairs: Sequence[Pair], names: dict[str, str]) -> Iterator[Judgement]:
    """On the words that both have: who spoke, what is a maze, and where an utterance ends."""
    shared = [(first, second) for first, second in pairs if first and second]
    for pair in shared:
        own, other = (token.speaker for token in pair)
        yield Judgement("speaker", pair, own, names[other], (own, other))
        yield _marked("maze", pair, pair[0].is_maze, pair[1].is_maze)
    for pair, following in pairwise(shared):
        ends = (it.record is not after.record for it, after in zip(pair, following, strict=True))
        yield _marked("boundary", pair, *ends)


def _marked(kind: str, pair: tuple[Token, Token], first: bool, second: bool) -> Judgement:
    return Judgement(kind, pair, first, second, (pair[0].text * first, pair[1].text * second))


def of_tiers(pairs: Sequence[Pair]) -> Iterator[Judgement]:
    """On the words that are the same, and tagged in both. A clitic is a word of its own."""
    own, other = (_Analyses([pair[side] for pair in pairs]) for side in (0, 1))
    for number, pair in enumerate(pairs):
        if not (is_same(pair) and own.words[number] and other.words[number]):
            continue
        yield Judgement("item", pair, own.item(number), other.item(number))
        for first, second in zip_longest(own.words[number], other.words[number], fillvalue=None):
            for kind, key in (("class", "upos"), ("lemma", "lemma"), ("relation", "deprel")):
                yield Judgement(kind, pair, first and first.get(key), second and second.get(key))
            head, form = own.head(number, first)
            other_head, other_form = other.head(number, second)
            yield Judgement("head", pair, head, other_head, (form, other_form))


class _Analyses:
    """One transcript's UD words, by the number of the pair that has their token."""

    def __init__(self, tokens: Sequence[Token | None]) -> None:
        self._tokens = tokens
        self.words: list[list[UdWord]] = []
        self._places: dict[tuple[int, int], _Place] = {}  # by utterance and id
        self._items: dict[int, list[str]] = {}
        for number, token in enumerate(tokens):
            self.words.append(words := self._read(token) if token else [])
            for at, word in enumerate(words):
                self._places[self._record(number)["utt"], word["id"]] = number, at

    def item(self, number: int) -> str:
        token, items = self._tokens[number], self._items[self._record(number)["utt"]]
        return " ".join(items[at] for at in token.words) if token else ""

    def head(self, number: int, word: UdWord | None) -> tuple[Hashable, str]:
        """Its distance in pairs, which is the same for the same head in both, and its form."""
        if not (word and word["head"]):
            return word and "root", "(root)" if word else ""
        record = self._record(number)
        form = record["ud"][word["head"] - 1]["form"]
        place = self._places.get((record["utt"], word["head"]))
        return (place[0] - number, place[1]) if place else form, form

    def _record(self, number: int) -> Record:
        token = self._tokens[number]
        assert token  # only a token has words
        return token.record

    def _read(self, token: Token) -> list[UdWord]:
        if "ud" not in (record := token.record):
            return []
        if record["utt"] not in self._items:
            self._items[record["utt"]] = fields_of(record["old_mor"])
        return [word for word in record["ud"] if word.get("word") in token.words]
