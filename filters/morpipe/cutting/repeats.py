"""Words that were said again, which need no parser: `I I want`, `in the in the box`."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from operator import eq

from morpipe.languages.parts.doubling import doubling_of

_LONGEST_PHRASE = 6


def repeats(words: Sequence[str], lang: str) -> Iterator[range]:
    """Each saying but the last. `words` may hold commas, and "" for what must not be retraced."""
    meant, small, counting = doubling_of(lang)
    if meant is None:
        return
    places = [at for at, word in enumerate(words) if word != ","]
    keys = [words[at].casefold() for at in places]
    index = 0
    while index < len(places):
        for size in range(1, _LONGEST_PHRASE + 1):
            phrase, again = keys[index : index + size], index + size
            if phrase != keys[again : again + size] or not all(phrase):
                continue
            if meant.issuperset(phrase) or (size > 1 and counting.issuperset(phrase)):
                continue
            goes_on = again + size < len(places)
            has_comma = places[again] > places[again - 1] + 1
            # A phrase that is only said over is a chant or a call, and no false start.
            if goes_on if size > 1 else not has_comma or (goes_on and phrase[0] in small):
                yield range(places[index], places[again - 1] + 1)
                index = again - 1
                break
        index += 1


def is_repetition(words: list[str], ahead: list[str]) -> bool:
    """Whether the words are the start of what follows, said once or more: `(I I) I want`."""
    starts = (ahead[:size] for size in range(1, min(len(words), len(ahead)) + 1))
    return not words or any(all(map(eq, words, cycle(start))) for start in starts)
