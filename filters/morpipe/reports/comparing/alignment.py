"""The words of two transcripts, side by side. Where utterances end plays no part in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile, zip_longest
from unicodedata import normalize

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from morpipe.chat.main_tier_tokens import COUNTED_MARKS
from morpipe.stream.records import Record
from morpipe.stream.speech import MAZE_KINDS, as_spoken

_FARTHEST_MOVE = 50


class Token(Struct, gc=False):
    """A word as it was said. One without text stands for an utterance that could not be read."""

    text: str
    record: Record
    words: list[int]  # those of the record that it stands for: two for `gonna [: going to]`
    is_maze: bool = False

    @property
    def speaker(self) -> str:
        return self.record["speaker"].upper()


Pair = tuple[Token | None, Token | None]


def tokens_of(record: Record) -> list[Token]:
    """The counted words and the mazes, in lower case and without punctuation."""
    if "error" in record:
        return [Token("", record, [])]
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    tokens: list[Token] = []
    replaced = meant = ""  # what was said for the word before, and the first word put for that
    for kind, text, word, uncounted in as_spoken(record):
        if text in COUNTED_MARKS or not (kind == "word" or kind in MAZE_KINDS):
            continue
        notes = marks.get(word) if word is not None else record["uncounted"][uncounted or 0]
        said = notes.get("said", "") if notes else ""
        words = [] if word is None else [word]
        if said and said == replaced and text != meant:
            tokens[-1].words += words
            continue
        replaced, meant = said, text
        for piece in normalize("NFC", said or text).casefold().split():
            tokens.append(Token(piece, record, words, is_maze=word is None))
            words = []
    return tokens


def align(first: Sequence[Token], second: Sequence[Token]) -> list[Pair]:
    """Pairs, of which those that differ are a shortest way from the first words to the second."""
    numbers: dict[str, int] = {}  # rapidfuzz would compare strings by their hashes
    own, other = ([numbers.setdefault(it.text, len(numbers)) for it in s] for s in (first, second))
    pairs: list[Pair] = []
    for _, start, stop, other_start, other_stop in Levenshtein.opcodes(own, other).as_list():
        pairs += zip_longest(first[start:stop], second[other_start:other_stop])
    for _ in range(2):  # forwards and backwards
        for at in reversed(range(len(pairs))):
            _move_to_its_like(pairs, at)
        pairs.reverse()
    return pairs


def _move_to_its_like(pairs: list[Pair], at: int) -> None:
    """Give a word a partner that is more like it, from among the unpaired words that follow.

    Either *the* of `the [/] the` could pair with a lone *the* at no cost, but the last is meant.
    """
    own, other = pairs[at]
    if not (own and other and own.text == other.text):
        return
    _unpair_its_like(pairs, at + 1, own.text)
    best, likeness = at, _likeness(own, other)
    for later in range(at + 1, min(at + _FARTHEST_MOVE, len(pairs))):
        first, second = pairs[later]
        if (first and second) or bool(first) != bool(pairs[at + 1][0]):
            break
        first, second = first or own, second or other
        if first.text == second.text and _likeness(first, second) >= likeness + (best == at):
            best, likeness = later, _likeness(first, second)
    if best != at:
        first, second = pairs[best]
        pairs[at] = (own, None) if first else (None, other)
        pairs[best] = first or own, second or other


def _unpair_its_like(pairs: list[Pair], start: int, text: str) -> None:
    """`the dog` against `cat` may have *the* for its unpaired word as well as *dog*."""
    if start == len(pairs) or is_same(pairs[start]):
        return
    run = list(takewhile(lambda pair: not is_same(pair), pairs[start : start + _FARTHEST_MOVE]))
    own, other = ([pair[side] for pair in reversed(run) if pair[side]] for side in (0, 1))
    shifted = list(zip_longest(own, other))[::-1]
    unpaired = (first or second for first, second in shifted if not (first and second))
    if len(shifted) == len(run) and any(token and token.text == text for token in unpaired):
        pairs[start : start + len(run)] = shifted


def _likeness(own: Token, other: Token) -> int:
    return (own.is_maze == other.is_maze) + (own.speaker == other.speaker)


def is_same(pair: Pair) -> bool:
    first, second = pair
    return bool(first and second and first.text and first.text == second.text)


def readable(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Nothing is known of the differences around an utterance that could not be read."""
    for _, group in groupby(pairs, is_same):
        run = list(group)
        if all(token.text for pair in run for token in pair if token):
            yield from run


def with_nearest(pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Pair]]:
    """Each pair, and the same with a neighbour in the place of a word that is missing.

    The neighbour is paired with a word of the same utterance, if any is.
    """
    whole = [(own, other) for own, other in reversed(pairs) if own and other]
    partners = {id(pair[side].record): pair[1 - side] for pair in whole for side in (0, 1)}
    own, other = (next((pair[side] for pair in pairs if pair[side]), None) for side in (0, 1))
    for first, second in pairs:
        if first and second:
            partners[id(first.record)], partners[id(second.record)] = second, first
        own = first or partners.get(id(second and second.record), own)
        other = second or partners.get(id(first and first.record), other)
        yield (first, second), (own, other)
