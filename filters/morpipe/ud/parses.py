"""The analyses of a batch of utterances, kept so that words which are alike are worked on once."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, filterfalse
from typing import NamedTuple

from morpipe.stream.records import UdWord

WordTest = Callable[[UdWord], bool]


class WordColumns(NamedTuple):
    """Of the words of sound trees, which lie end to end without their terminators."""

    kinds: Sequence[int] = ()  # which of the batch's distinct words each is
    utterances: Sequence[int] = ()
    ids: Sequence[int] = ()
    heads: Sequence[int] = ()
    owners: Sequence[int] = ()  # their `word`


class UtteranceColumns(NamedTuple):
    spans: Sequence[slice] = ()  # of `WordColumns`
    roots: Sequence[int] = ()
    terminators: Sequence[UdWord] = ()


class Parses(Sequence[list[UdWord]]):
    """The UD words of each utterance, of which the last is its terminator.

    An utterance may be *shut*: it is then only numbers, which stand for the words in `distinct`.
    Words are alike if they have one form, lemma, tag and relation, and agree in being the first,
    being the only one, and being transcribed. To ask for an utterance *opens* it: from then on
    it has words of its own, which may be changed.
    """

    def __init__(
        self, distinct: list[UdWord], words: WordColumns, utterances: UtteranceColumns
    ) -> None:
        self.distinct, self.words, self.utterances = distinct, words, utterances
        self.opened: dict[int, list[UdWord]] = {}
        self._size = len(utterances.spans)

    @classmethod
    def of(cls, analyses: Sequence[list[UdWord]]) -> "Parses":
        """Those of a tagger that gives lists are all open."""
        if isinstance(analyses, Parses):
            return analyses
        parses = cls([], WordColumns(), UtteranceColumns())
        parses.opened, parses._size = dict(enumerate(analyses)), len(analyses)
        return parses

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, at: int) -> list[UdWord]:  # type: ignore[override]
        return self.opened.get(at) or self.open(at)

    def __setitem__(self, at: int, words: list[UdWord]) -> None:
        self.opened[at] = words

    def __iter__(self) -> Iterator[list[UdWord]]:
        return map(self.__getitem__, range(self._size))

    def open(self, at: int) -> list[UdWord]:
        if at not in self.opened:
            self.opened[at] = self._words_of(at)
        return self.opened[at]

    def each_word(self) -> Iterator[tuple[UdWord, int, bool]]:
        """The distinct words and the opened ones, to be changed by a rule for single words.

        Each comes with an utterance that has it, and whether it is the only word there.
        """
        spans = self.utterances.spans
        homes = dict(zip(self.words.kinds, self.words.utterances, strict=True)).values()
        for word, at in zip(self.distinct, homes, strict=True):
            yield word, at, spans[at].stop - spans[at].start == 1
        for at, words in self.opened.items():
            yield from ((word, at, len(words) == 2) for word in words[:-1])

    def shut(self) -> list[int]:
        return list(filterfalse(self.opened.__contains__, range(self._size)))

    def shut_with(self, test: WordTest) -> set[int]:
        """The shut utterances that have such a word."""
        passes = list(map(test, self.distinct))
        found = compress(self.words.utterances, map(passes.__getitem__, self.words.kinds))
        return set(found).difference(self.opened)

    def revise(self, test: WordTest, rule: Callable[[int, list[UdWord]], None]) -> None:
        """Apply a rule that only such a word sets off. What it does not change stays shut."""
        for at, words in self.opened.items():
            rule(at, words)
        for at in self.shut_with(test):
            words = self._words_of(at)
            before = [word.copy() for word in words]
            rule(at, words)
            if words != before:
                self.opened[at] = words

    def _words_of(self, at: int) -> list[UdWord]:
        span, distinct = self.utterances.spans[at], self.distinct
        kinds, _, ids, heads, owners = self.words
        words = []
        for place in range(span.start, span.stop):
            words.append(word := distinct[kinds[place]].copy())
            word["id"], word["head"], word["word"] = ids[place], heads[place], owners[place]
        words.append(end := self.utterances.terminators[at].copy())
        end["id"], end["head"] = len(words), self.utterances.roots[at]
        return words
