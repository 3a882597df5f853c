"""Where a C-unit opens: at a coordinated or run-on clause that has a subject of its own."""

from collections.abc import Iterator

from morpipe.cutting.parse import Parse, has_feature, key, relation
from morpipe.languages.parts.clauses import Clauses
from morpipe.stream.records import UdWord

_RUN_ON = ("parataxis", "conj", "root")
_UNFINISHED = ("ADP", "PART", "AUX", "DET", "CCONJ")  # but for the particle of *jumped out*


def unit_openings(parse: Parse, clauses: Clauses) -> list[int]:
    """The words that open a unit, but for the first, as indexes into the record's `words`."""
    starts = [0]
    for at in sorted({*_linked(parse, clauses), *_run_on(parse, clauses)}):
        before = parse.words[starts[-1] : at]
        if _can_stand(before, parse) and before[-1]["word"] < parse.words[at]["word"]:
            starts.append(at)
    return [parse.words[at]["word"] for at in starts[1:]]


def asks(parse: Parse, opening: int, clauses: Clauses) -> bool:
    """Whether the unit that opens with this word has the form of a question."""
    first = next(w for w in parse.words if w["word"] >= opening and key(w) not in clauses.links)
    return first.get("upos") == "AUX" or has_feature(first, "PronType=Int")


def _linked(parse: Parse, clauses: Clauses) -> Iterator[int]:
    """The first of the links, such as *and then*, before a main clause."""
    for word in parse.words:
        if parse.subjects(word):
            clause, start = word, parse.subtree(word)[0]["id"] - 1
        elif has_feature(word, "Case=Nom") and (head := parse.head(word)):
            clause, start = head, word["id"] - 1  # *and he* opens a clause, however it is parsed
        else:
            continue
        while start and key(parse.words[start - 1]) in clauses.links:
            start -= 1
        if key(parse.words[start]) in clauses.links and not _depends(clause, start, parse, clauses):
            yield start


def _depends(clause: UdWord, start: int, parse: Parse, clauses: Clauses) -> bool:
    """As *and because it hailed* and *so I could see* do."""
    first, second = parse.words[start : start + 2]
    if key(second) in clauses.sequencers:  # *and then*
        return False
    openers = [word for word in parse.children(clause, "mark", "advmod") if word["id"] > start]
    if any(relation(word) == "mark" and key(word) not in clauses.links for word in openers):
        return True
    modals = {aux.get("lemma") for aux in parse.children(clause, "aux")} & clauses.purpose_modals
    return key(first) == clauses.purpose_marker and bool(modals)


def _run_on(parse: Parse, clauses: Clauses) -> Iterator[int]:
    """Clauses that stand side by side with no link. A tag or an aside stays with its host."""
    for clause in parse.words:
        if relation(clause) not in _RUN_ON or not _is_full(clause, parse, clauses):
            continue
        for other in parse.children(clause, *_RUN_ON):
            if other["id"] > clause["id"] and _is_full(other, parse, clauses):
                opening = next(it for it in parse.subtree(other) if it.get("upos") != "PUNCT")
                at = opening["id"] - 1
                is_bare = not parse.children(other, "cc", "mark")
                if (
                    is_bare
                    and at > clause["id"]
                    and not _awaits(parse.words[:at], opening, clauses)
                ):
                    yield at


def _awaits(before: list[UdWord], opening: UdWord, clauses: Clauses) -> bool:
    """Whether the next clause completes these words, as after *she asked him* or *so big*."""
    return (
        (before[-1].get("upos") in _UNFINISHED and relation(before[-1]) != "compound")
        or (opening.get("upos") == "PRON" and has_feature(opening, "PronType=Dem"))
        or any(
            word.get("lemma") in clauses.framing_verbs or key(word) == clauses.purpose_marker
            for word in before[-3:]
        )
    )


def _is_full(clause: UdWord, parse: Parse, clauses: Clauses) -> bool:
    """Whether it has a subject and a verb, and is more than *isn't it* or *you know*."""
    has_verb = clause.get("upos") == "VERB" or bool(parse.children(clause, "cop"))
    is_frame = clause.get("lemma") in clauses.framing_verbs and not parse.children(
        clause, "obj", "obl", "ccomp", "xcomp", "advmod", "compound"
    )
    return has_verb and bool(parse.subjects(clause)) and not is_frame


def _can_stand(words: list[UdWord], parse: Parse) -> bool:
    """Whether they hold a clause, as the first part of *the dog and the cat ran* does not."""
    return any(word.get("upos") in ("VERB", "AUX") or parse.subjects(word) for word in words)
