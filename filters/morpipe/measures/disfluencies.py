"""What there is to count in one utterance: its words, its mazes and each kind of disfluency."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import accumulate

from morpipe.languages.parts.fluency import fluency_of
from morpipe.languages.parts.measuring import measured_language
from morpipe.languages.parts.spoken import spoken_of
from morpipe.stream.records import Record
from morpipe.stream.speech import MAZE_KINDS, RETRACED, as_spoken
from morpipe.ud.word import is_punctuation, spelling

# The column that counts each kind of item, retracing and stutter.
_ITEMS = {"filler": "filled_pauses", "fragment": "fragments", "nonword": "nonwords"}
_RETRACINGS = {
    "repetition": "repetitions",
    "revision": "revisions",
    "reformulation": "reformulations",
    "false_start": "false_starts",
}
_STUTTERS = {
    "prolongation": "prolongations",
    "broken_word": "broken_words",
    "block": "blocks",
    "part_word": "part_word_repetitions",
}
_JOINT = re.compile("[_+-]")
_HESITATION = -1  # the weight of *um*, which has one syllable if it counts as a word


def count_into(counts: Counter[str], record: Record) -> None:
    """Add an utterance to counts that are named as the columns of `ud2fluency` are."""
    lang = measured_language(record)
    weights = [_weight(word, lang) for word in record["words"]]
    fillers = (
        _fillers_among_words(record, lang) if _HESITATION in weights or "marks" in record else ()
    )
    counted = [weight for at, weight in enumerate(weights) if weight and at not in fillers]
    counts["words"] += len(counted)
    counts["syllables"] += sum(map(abs, counted))
    if fillers or "uncounted" in record:
        counts.update(_of_items(record, weights, fillers))
        counts.update(_of_retracings(record, lang))
    for stutter in record.get("stutters", ()):
        counts[_STUTTERS[stutter["kind"]]] += 1
        counts["part_word_units"] += stutter.get("units", 0)


@lru_cache(maxsize=1 << 15)
def _weight(word: str, lang: str) -> int:
    """A word's syllables: none for punctuation, and `_HESITATION` for one that may be just that."""
    if is_punctuation(word):
        return 0
    if spoken_of(lang).is_filled_pause(word):
        return _HESITATION
    count = fluency_of(lang).syllables or bool
    return sum(max(count(part), 1) for part in _JOINT.split(spelling(word).lower()) if part)


def _fillers_among_words(record: Record, lang: str) -> set[int]:
    """Not every transcriber writes `&-um`. Alone, *um* is an answer, and so is *uh huh*."""
    words = record["words"]
    found = {mark["word"] for mark in record.get("marks", ()) if mark.get("form") == "fp"}
    if any(_weight(word, lang) > 0 for word in words):
        halves = fluency_of(lang).second_halves
        for at, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=True)):
            if _weight(word, lang) == _HESITATION and after.lower() not in halves:
                found.add(at)
    return found


def _of_items(record: Record, weights: list[int], fillers: Collection[int]) -> Iterator[str]:
    """A maze lasts until a word that counts. A pause counts only between things that were said."""
    in_maze = has_maze = has_begun = False
    pauses = 0
    for item in as_spoken(record):
        kind = "filler" if item.word in fillers else item.kind
        if kind == "pause":
            pauses += has_begun
        elif item.word is None or weights[item.word]:
            yield from ["pauses"] * pauses
            pauses, has_begun = 0, True
            if kind in _ITEMS:
                yield _ITEMS[kind]
            if kind in MAZE_KINDS:
                yield from ("maze_words",) if in_maze else ("maze_words", "mazes")
                in_maze = has_maze = True
            elif kind in ("word", "excluded"):
                in_maze = False
    if has_maze:
        yield "utterances_with_mazes"


class _SpokenWords:
    """The words of an utterance, retraced or not, by which to tell what a `[/?]` was."""

    def __init__(self, record: Record) -> None:
        self._words: list[str] = []
        self._spans: dict[int | None, tuple[int, int]] = {}  # of each uncounted item, in `_words`
        for item in as_spoken(record):
            start = len(self._words)
            if (item.kind == "word" or item.kind in RETRACED) and not is_punctuation(item.text):
                self._words.append(item.text.lower())
            self._spans[item.uncounted] = start, len(self._words)

    def come_again(self, first: int, last: int) -> bool:
        start, stop = self._spans[first][0], self._spans[last][1]
        return self._words[start:stop] == self._words[stop : 2 * stop - start]


def _of_retracings(record: Record, lang: str) -> Iterator[str]:
    """`the [/] the [/] the` is one repetition of a word, in two units."""
    items = record.get("uncounted", [])
    said = [0, *accumulate(item["kind"] != "pause" for item in items)]  # how many before each
    repeated = words = None
    for retracing in record.get("retracings", ()):
        kind, first, last = retracing["kind"], retracing["first"], retracing["last"]
        if not first <= last < len(items):
            continue
        if kind == "retrace":
            yield "unclear_retracings"
            words = words or _SpokenWords(record)
            kind = "repetition" if words.come_again(first, last) else "revision"
        yield _RETRACINGS[kind]
        is_phrase = said[last + 1] - said[first] > 1
        if kind == "revision":
            yield "phrase_revisions" if is_phrase else "word_revisions"
        elif kind == "repetition" and is_phrase:
            yield "phrase_repetitions"
        elif kind == "repetition":
            item = items[first]
            word = item["before"], item["text"].lower()
            is_new = repeated != (word, said[first])
            repeated = word, said[last + 1]
            yield from ("word_units", "word_repetitions")[: 1 + is_new]
            if item["kind"] in RETRACED and abs(_weight(item["text"], lang)) == 1:
                yield from ("monosyllable_units", "monosyllable_repetitions")[: 1 + is_new]
