"""Words that a speaker took back: the parser's `reparandum`, and the restarts that it misses.

Such a restart shows where the speaker says *I mean*, or breaks off where no phrase can end, as in
*in the | he fell*. The attempt that was given up is the stretch before that point which is most
like what follows.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from morpipe.cutting.parse import Parse, can_end_clause, has_feature, key, relation
from morpipe.languages.parts.clauses import Clauses, clauses_of
from morpipe.languages.parts.doubling import doubling_of
from morpipe.stream.records import UdWord

_LONGEST = 10  # words in an attempt
_LONG = 5  # from which an attempt must have much in common with its repair

Words = Sequence[UdWord]


def find_mazes(parse: Parse, lang: str) -> Iterator[range]:
    """Ranges of the record's `words`, which may overlap."""
    meant = doubling_of(lang).meant or frozenset()
    clauses = clauses_of(lang)
    for maze in (*_reparanda(parse, clauses), *_restarts(_spoken(parse.words), clauses)):
        if not meant.issuperset(map(key, maze)):
            yield range(maze[0]["word"], maze[-1]["word"] + 1)


def _spoken(words: Words) -> Words:
    return [word for word in words if word.get("upos") != "PUNCT"]


def _reparanda(parse: Parse, clauses: Clauses) -> Iterator[Words]:
    for top in parse.words:
        words = _spoken(parse.subtree(top)) if relation(top) == "reparandum" else ()
        if words and words[-1]["word"] < parse.words[top["head"] - 1]["word"]:
            ahead = _spoken(parse.words[words[-1]["id"] :][: len(words) + 4])
            if ahead and not _was_meant(words, ahead, clauses):
                yield words


def _was_meant(words: Words, ahead: Words, clauses: Clauses) -> bool:
    """To take real speech for a maze costs the speaker her words, so doubt goes her way."""
    last, following = words[-1], ahead[0]
    if len(words) == 1:  # *a girl elephant*
        are_nouns = last.get("upos") == following.get("upos") == "NOUN"
        return are_nouns and last.get("lemma") != following.get("lemma")
    if len(words) >= _LONG and len(set(map(key, words)) & set(map(key, ahead))) <= 2:
        return True
    # *and she has a net | and so she*
    is_clause = any(word.get("upos") in ("VERB", "AUX") for word in words)
    return is_clause and can_end_clause(last, clauses) and key(following) in clauses.links


def _restarts(words: Words, clauses: Clauses) -> Iterator[Words]:
    done = 0
    for stop in range(1, len(words)):
        if stop <= done or words[stop - 1]["word"] == words[stop]["word"]:
            continue
        repair = stop + _editing_term(words[stop : stop + _LONGEST], clauses)
        if repair > stop or _cannot_follow(words[stop - 1], words[stop], clauses):
            ahead = words[repair : repair + _LONGEST]
            start = max(
                _starts(words, done, stop, clauses),
                key=lambda start: _likeness(words[start:stop], ahead, clauses),
                default=stop - 1,
            )
            yield words[start:repair]
            done = repair


def _starts(words: Words, done: int, stop: int, clauses: Clauses) -> Iterator[int]:
    """The nearest first. None lies inside a word, or inside *and then*."""
    for start in reversed(range(max(done, stop - _LONGEST), stop)):
        before, first = words[start - 1], words[start]
        is_inside = before["word"] == first["word"] or {key(before), key(first)} <= clauses.links
        if start == done or not is_inside:
            yield start


def _editing_term(words: Words, clauses: Clauses) -> int:
    """The length of any *I mean* with which they open, if more follows."""
    keys = tuple(map(key, words[:-1]))
    return max((len(it) for it in clauses.editing_terms if keys[: len(it)] == it), default=0)


def _cannot_follow(left: UdWord, right: UdWord, clauses: Clauses) -> bool:
    """An article needs its noun."""
    starts_anew = (
        right.get("upos") in ("DET", "SCONJ", "AUX")
        or key(right) in clauses.links
        or has_feature(right, "PronType=Prs")
    )
    return has_feature(left, "PronType=Art") and starts_anew


def _likeness(attempt: Words, ahead: Words, clauses: Clauses) -> float:
    """Words in common speak for an attempt, and length against it. With none, it is one word."""
    said, again = _after_links(attempt, clauses), _after_links(ahead, clauses)
    both_linked = len(said) < len(attempt) and len(again) < len(ahead)
    if len(said) < len(attempt) and not both_linked:
        return float("-inf")
    same_class = bool(said and again) and said[0].get("upos") == again[0].get("upos")
    shared = len(set(map(key, said)) & set(map(key, again[: len(said) + 3])))
    inner_links = sum(key(word) in clauses.links for word in said)
    for_it = 3 * (_copied(said, again) + both_linked) + shared + 2 * same_class
    return for_it - len(said) - 4 * inner_links


def _after_links(words: Words, clauses: Clauses) -> Words:
    return words[len(list(takewhile(lambda word: key(word) in clauses.links, words))) :]


def _copied(first: Words, second: Words) -> int:
    """How many words both open with."""
    pairs = zip(map(key, first), map(key, second), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
