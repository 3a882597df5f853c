"""Patterns over the words of an utterance, and the automaton that finds them.

It is Thompson's: every way of matching advances at once, so nothing is tried twice.
"""

from collections.abc import Iterator
from enum import IntFlag
from typing import NamedTuple, TypeAlias

from morpipe.search.attributes import SearchedUtterance
from morpipe.search.conditions import WordCondition


class WordGap(IntFlag):
    """What a place between two UD words may be."""

    START = 1
    END = 2
    BETWEEN_WORDS = 4  # of the transcript
    INSIDE_WORD = 8  # as after the `we` of `we're`


class QueryBracket(NamedTuple):
    condition: WordCondition


class InTurn(NamedTuple):
    parts: tuple["WordPattern", ...]


class OneOf(NamedTuple):
    parts: tuple["WordPattern", ...]


class RepeatedPattern(NamedTuple):
    part: "WordPattern"
    least: int
    most: int | None


WordPattern: TypeAlias = QueryBracket | WordGap | InTurn | OneOf | RepeatedPattern

_ACCEPT = 0


def size_of(pattern: WordPattern) -> int:
    """About how many states it needs, with its repeats written out."""
    if isinstance(pattern, RepeatedPattern):
        return (size_of(pattern.part) + 1) * max(pattern.least + 1, pattern.most or 0)
    return 1 + sum(map(size_of, pattern.parts)) if isinstance(pattern, InTurn | OneOf) else 1


def may_have_words(pattern: WordPattern) -> bool:
    if isinstance(pattern, RepeatedPattern):
        return pattern.most != 0 and may_have_words(pattern.part)
    if isinstance(pattern, InTurn | OneOf):
        return any(map(may_have_words, pattern.parts))
    return isinstance(pattern, QueryBracket)


class QueryAutomaton:
    def __init__(self, pattern: WordPattern) -> None:
        # A state takes a word that meets its condition, or else moves on without a word.
        self._conditions: dict[int, WordCondition] = {}
        self._gaps: dict[int, WordGap] = {}
        self._next: list[list[int]] = [[]]
        self._start = self._build(pattern, _ACCEPT)
        self._openings: dict[int, list[int]] = {}

    def spans(self, utterance: SearchedUtterance) -> Iterator[range]:
        """The matches as `grep -o` takes them: leftmost, longest, and not overlapping."""
        gaps = _gaps_of(utterance)
        start = 0
        while span := self._first_span(utterance, gaps, start):
            yield span
            start = span.stop

    def _first_span(self, utterance: SearchedUtterance, gaps: list[int], begin: int) -> range:
        best = range(0)
        waiting: dict[int, int] = {}  # states, each with the earliest start that reaches it
        for at in range(begin, len(gaps) - 1):
            if not best:
                for state in self._opening(gaps[at]):
                    waiting.setdefault(state, at)
            elif not waiting:
                break
            reached: dict[int, int] = {}
            for state, start in waiting.items():  # in order of their starts
                may_win = not best or start <= best.start
                if may_win and self._conditions[state].holds(utterance, at):
                    self._spread(self._next[state][0], start, gaps[at + 1], reached)
            if _ACCEPT in reached:
                best = range(reached[_ACCEPT], at + 1)
            waiting = reached and {s: n for s, n in reached.items() if s in self._conditions}
        return best

    def _opening(self, gap: int) -> list[int]:
        if gap not in self._openings:
            reached: dict[int, int] = {}
            self._spread(self._start, 0, gap, reached)
            self._openings[gap] = [state for state in reached if state in self._conditions]
        return self._openings[gap]

    def _spread(self, state: int, start: int, gap: int, reached: dict[int, int]) -> None:
        """Add the state, and all that follow it without a word."""
        pending = [state]
        while pending:
            if (state := pending.pop()) not in reached:
                reached[state] = start
                wanted = self._gaps.get(state)
                if state not in self._conditions and (wanted is None or gap & wanted.value):
                    pending += self._next[state]

    def _build(self, pattern: WordPattern, after: int) -> int:
        """The state from which the pattern leads to `after`."""
        match pattern:
            case QueryBracket(condition):
                state = self._state(after)
                self._conditions[state] = condition
            case InTurn(parts):
                state = after
                for part in reversed(parts):
                    state = self._build(part, state)
            case OneOf(parts):
                state = self._state(*(self._build(part, after) for part in parts))
            case RepeatedPattern(part, least, most):
                state = after
                if most is None:
                    state = self._state(after)
                    self._next[state].append(self._build(part, state))
                for _ in range(least, most or 0):
                    state = self._state(self._build(part, state), after)
                for _ in range(least):
                    state = self._build(part, state)
            case WordGap():
                state = self._state(after)
                self._gaps[state] = pattern
        return state

    def _state(self, *following: int) -> int:
        self._next.append(list(following))
        return len(self._next) - 1


_START, _END, _BETWEEN, _INSIDE = (gap.value for gap in WordGap)  # flags are slow to combine


def _gaps_of(utterance: SearchedUtterance) -> list[int]:
    """The kinds of the place before each word, and of the place after the last."""
    gaps, previous = [], None
    for word in utterance.words:
        if "word" not in word:  # uncounted, or the terminator, which `</s>` need not wait for
            gaps.append(_BETWEEN | _END if word["id"] else _BETWEEN)
        else:
            gaps.append(_INSIDE if word["word"] == previous else _BETWEEN)
            previous = word["word"]
    gaps.append(_BETWEEN | _END)
    gaps[0] |= _START
    return gaps
