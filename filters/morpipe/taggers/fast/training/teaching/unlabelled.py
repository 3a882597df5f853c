"""Sentences for a teacher to label: from plain text, and made up from a treebank's trees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from random import Random
from typing import NamedTuple

import regex
from more_itertools import unique_everseen

from morpipe.stream.arguments import Paths, path_list
from morpipe.stream.reading import as_records, read_input
from morpipe.stream.records import Record
from morpipe.stream.terminators import PLAIN_TERMINATORS, plain_terminator
from morpipe.taggers.fast.inventory import FullTag
from morpipe.taggers.fast.training.treebank import OPEN_CLASSES, TreebankSentence, tag_of
from morpipe.taggers.utterances import find_words

# Words and marks that are all set apart, as in a transcript: `get 'em , pa' !`
_SET_APART = regex.compile(r"(?:(?:[\w'’+-]++|[^\w\s]) )++[.?!]")
_EXCHANGED_SHARE = 0.3
_PIECE_SHARE = 0.4
_GRAFTED_SHARE = 0.7
_LONGEST_GRAFT = 12


class UnlabelledSentence(NamedTuple):
    tokens: tuple[str, ...]
    ending: int


def sentences_to_label(
    texts: Paths, trees: Sequence[TreebankSentence], variations: int, seed: int
) -> Iterator[UnlabelledSentence]:
    """Those of the texts and then the variations, each once."""
    varied = SentenceVariations(trees).draw(variations, Random(seed))
    return unique_everseen(chain(read_unlabelled(texts), varied))


def read_unlabelled(paths: Paths) -> Iterator[UnlabelledSentence]:
    """The sentences of files that have one on each line, or of records."""
    for path in path_list(paths):
        for record in as_records(*read_input([path])):
            if words := _words(record):
                yield UnlabelledSentence(
                    tuple(words), PLAIN_TERMINATORS.index(plain_terminator(record.get("end", ".")))
                )


def _words(record: Record) -> list[str]:
    if "words" not in record and (text := record.get("text")):
        if _SET_APART.fullmatch(text):
            *record["words"], record["end"] = text.split()
        else:
            find_words(record)
    return record.get("words", [])


class _SubtreePhrase(NamedTuple):
    """A word with all that depends on it, where those are a run of whole tokens."""

    start: int
    stop: int
    role: tuple[str, str, bool]  # its relation, its head word's UPOS, and whether it comes first


class SentenceVariations:
    """New sentences from old trees: pieces of them, with phrases and words exchanged.

    They need not make sense, since the teacher labels them afresh.
    """

    def __init__(self, examples: Sequence[TreebankSentence]) -> None:
        self._trees = [(example, list(_phrases(example))) for example in examples]
        self._grafts: dict[tuple[str, str, bool], list[list[tuple[str, FullTag | None]]]]
        self._grafts = defaultdict(list)
        forms: dict[FullTag, dict[str, None]] = defaultdict(dict)
        for example, phrases in self._trees:
            tokens = _tagged(example)
            for form, tag in tokens:
                if tag:
                    forms[tag][form] = None
            for start, stop, role in phrases:
                if stop - start <= _LONGEST_GRAFT:
                    self._grafts[role].append(tokens[start:stop])
        self._forms = {tag: list(found) for tag, found in forms.items()}

    def draw(self, count: int, random: Random) -> Iterator[UnlabelledSentence]:
        """So many variations on each sentence."""
        for example, phrases in self._trees:
            tokens = _tagged(example)
            for _ in range(count):
                varied = self._rebuilt(tokens, phrases, random)
                yield UnlabelledSentence(tuple(self._exchanged(varied, random)), example.ending)

    def _rebuilt(
        self,
        tokens: list[tuple[str, FullTag | None]],
        phrases: list[_SubtreePhrase],
        random: Random,
    ) -> list[tuple[str, FullTag | None]]:
        start, stop = 0, len(tokens)
        pieces = [phrase for phrase in phrases if phrase.stop - phrase.start > 2]
        if pieces and random.random() < _PIECE_SHARE:
            start, stop, _ = random.choice(pieces)
        inner = [
            phrase
            for phrase in phrases
            if start <= phrase.start < phrase.stop <= stop
            and phrase.stop - phrase.start < stop - start
            and phrase.role in self._grafts
        ]
        if not inner or random.random() >= _GRAFTED_SHARE:
            return tokens[start:stop]
        old = random.choice(inner)
        graft = random.choice(self._grafts[old.role])
        return [*tokens[start : old.start], *graft, *tokens[old.stop : stop]]

    def _exchanged(self, tokens: list[tuple[str, FullTag | None]], random: Random) -> Iterator[str]:
        for form, tag in tokens:
            exchanged = tag and random.random() < _EXCHANGED_SHARE
            yield random.choice(self._forms[tag]) if tag and exchanged else form


def _tagged(example: TreebankSentence) -> list[tuple[str, FullTag | None]]:
    """Each token, and its tag if it is one word that another could stand in for."""
    starts = accumulate((len(token.words) for token in example.tokens), initial=0)
    return [
        (
            token.form,
            tag_of(word) if len(token.words) == 1 and word["upos"] in OPEN_CLASSES else None,
        )
        for token, start in zip(example.tokens, starts, strict=False)
        for word in [example.words[start]]
    ]


def _phrases(example: TreebankSentence) -> Iterator[_SubtreePhrase]:
    words = example.words
    edges = accumulate((len(token.words) for token in example.tokens), initial=0)
    token_at = {edge: number for number, edge in enumerate(edges)}
    members: list[list[int]] = [[] for _ in words]
    for at in range(len(words)):
        above = at
        while above >= 0 and at not in members[above][-1:]:  # a treebank may have a circle
            members[above].append(at)
            above = words[above]["head"] - 1
    for word, below in zip(words, members, strict=True):
        start, stop = below[0], below[-1] + 1
        is_run = stop - start == len(below) and start in token_at and stop in token_at
        if is_run and word["head"] and word["upos"] in {*OPEN_CLASSES, "PRON"}:
            role = word["deprel"], word["upos"], word["id"] < word["head"]
            yield _SubtreePhrase(token_at[start], token_at[stop], role)
