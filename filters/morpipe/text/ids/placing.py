"""Where in a line each of its ids lies."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from morpipe.text.ids.vocabulary import ClosedVocabulary
from morpipe.text.tokenizing.reserved import BEGIN_UPPER, CAPITAL, END_UPPER, OPEN, unescape


class PlacedId(NamedTuple):
    """An id that has no text of its own, such as a byte or a joiner, shares a character's place."""

    id: int
    start: int
    end: int


def placed_words(
    line: str, words: list[list[int]], tokens: Iterable[str], vocabulary: ClosedVocabulary
) -> list[list[PlacedId]]:
    """The printed tokens use up the characters of the `words`, which are given by their places."""
    places = [(number, at) for number, word in enumerate(words) for at in word]
    placed: list[list[PlacedId]] = [[] for _ in words]
    done, last = 0, (0, 0)
    for token in tokens:
        number, at = places[min(done, len(places) - 1)]
        text = vocabulary.fallback.piece_of(token).text
        if token in (CAPITAL, BEGIN_UPPER, END_UPPER) and not line.startswith(token, at):
            length = 0
        elif text.startswith(OPEN):
            length = len(words[number])
        else:
            length = len(text if vocabulary.fallback.options.no_substitution else unescape(text))
        if not length and token == END_UPPER:
            number, at = last
        own = [at for _, at in places[done : done + length]] or [at]
        placed[number] += _placed_parts(token, own, len(text) == length, vocabulary)
        done, last = done + length, (number, own[-1])
    return list(filter(None, placed))


def _placed_parts(
    token: str, places: list[int], is_literal: bool, vocabulary: ClosedVocabulary
) -> Iterator[PlacedId]:
    """The parts of a token that is not spelled as the line has it all get its whole place."""
    done = 0
    for text, ids in vocabulary.spelling(token):
        own = places[done : done + max(len(text), 1)] or places[-1:] if is_literal else places
        yield from (PlacedId(number, own[0], own[-1] + 1) for number in ids)
        done += len(text)
