"""What stands in a bracket: conditions on one word, and on the words around it."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from morpipe.search.attributes import RELATIONS, SearchedUtterance, reader_of
from morpipe.search.value_patterns import ValueAcceptor


class WordCondition(Protocol):
    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        """Whether it is true of the word at this index."""

    def given(self, known: Mapping[str, str]) -> "WordCondition | bool":
        """What is left to test of a word that has these attributes; or the answer, if nothing."""


class HasValue:
    """`lemma="go"`."""

    def __init__(self, attribute: str, accepts: ValueAcceptor) -> None:
        self.attribute = attribute
        self.accepts = accepts
        self._read = reader_of(attribute)

    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        return self.accepts(self._read(utterance, at))

    def given(self, known: Mapping[str, str]) -> WordCondition | bool:
        return self.accepts(known[self.attribute]) if self.attribute in known else self


class NegatedCondition:
    """`!A`."""

    def __init__(self, inner: WordCondition) -> None:
        self.inner = inner

    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        return not self.inner.holds(utterance, at)

    def given(self, known: Mapping[str, str]) -> WordCondition | bool:
        rest = self.inner.given(known)
        return not rest if isinstance(rest, bool) else NegatedCondition(rest)


class JoinedConditions:
    """`A | B` if `decisive` is true, as one true part then settles it; else `A & B`."""

    def __init__(self, parts: Iterable[WordCondition], *, decisive: bool) -> None:
        self.parts = tuple(parts)
        self.decisive = decisive

    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        for part in self.parts:
            if part.holds(utterance, at) is self.decisive:
                return self.decisive
        return not self.decisive

    def given(self, known: Mapping[str, str]) -> WordCondition | bool:
        parts = []
        for part in self.parts:
            if (rest := part.given(known)) is self.decisive:
                return self.decisive
            if not isinstance(rest, bool):
                parts.append(rest)
        return joined(parts, decisive=self.decisive) if parts else not self.decisive


class RelatedWord:
    """`child.A`: some word that is so related to this one meets the condition.

    Each answer is kept, or `child.head.child.head…` would take exponential time.
    """

    def __init__(self, relation: str, inner: WordCondition) -> None:
        self.inner = inner
        self._others = RELATIONS[relation]

    def holds(self, utterance: SearchedUtterance, at: int) -> bool:
        answer = utterance.answers.get((self, at))
        if answer is None:
            answer = False
            for other in self._others(utterance, at):
                if answer := self.inner.holds(utterance, other):
                    break
            utterance.answers[self, at] = answer
        return answer

    def given(self, known: Mapping[str, str]) -> WordCondition | bool:
        return self


def joined(conditions: Iterable[WordCondition], *, decisive: bool) -> WordCondition:
    """With needless brackets gone, and the plain tests first, since they are the quickest."""
    parts: list[WordCondition] = []
    for it in conditions:
        parts += it.parts if isinstance(it, JoinedConditions) and it.decisive is decisive else [it]
    parts.sort(key=lambda part: not isinstance(part, HasValue))
    return parts[0] if len(parts) == 1 else JoinedConditions(parts, decisive=decisive)


ANY_WORD = JoinedConditions((), decisive=False)
