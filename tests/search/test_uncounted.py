"""Queries of what is not counted, and the Corpus Workbench's ways to write a query."""

import pytest

TRANSCRIPT = """\
@Begin
@Languages:\teng
*CHI:\tthe [/] the &-um d:og goed [* m] [//] ran (.) xxx .
%mor:\tdet|the noun|dog verb|run .
%gra:\t1|2|DET 2|3|NSUBJ 3|0|ROOT 4|3|PUNCT
*CHI:\t&-uh &+f:r .
@End
"""


@pytest.fixture(scope="module")
def records(run):
    return run("mor2ud", stdin=run("chat-extract", "--tiers", stdin=TRANSCRIPT))


def hits(run, records, query):
    found = run("ud-grep", query, "--keep-all", stdin=records)
    assert found.status == 0, found.err
    rows = run("ud2freq", "--matches", "--by=match", stdin=found).out.splitlines()[1:]
    return [row.split(",")[0] for row in rows]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("the dog ran", ["the dog ran"]),
        ("um | goed", []),
        ("&-*", ["uh", "um"]),
        ("<s> &-* &+fr </s>", ["uh fr"]),
        ("xxx", ["xxx"]),
        ('&-* [upos="NOUN" & head.lemma="run" & child.form="the" & mor="noun.dog"]', ["um dog"]),
        ('[uncounted="repetition"] the', ["the the"]),
        ('[previous.uncounted="revision" & gra_index="3"]', ["ran"]),
        ('[side="left" & spoken="dog" & omitted="" & sibling_after.deprel="x"] | &-er', []),
        ('[uncounted="filler" | lemma="x"]', ["uh", "um"]),
        ('[errors="m"]', ["goed"]),
        ('[stutter="prolongation"]', ["dog", "fr"]),
        ('[lemma="run"];', ["ran"]),
        ('[lemma="run"] within s ;', ["ran"]),
        ('the @[lemma="dog"]', ["the dog"]),
        ("'r.n'", ["ran"]),
        ("d:og", ["dog"]),
    ],
)
def test_queries(run, records, query, found):
    assert hits(run, records, query) == found


@pytest.mark.parametrize(
    "query",
    [
        'a:[lemma="run"]',
        '[lemma="run"] within text',
        '[lemma="run"] within 5',
        '[lemma="run"] cut 10',
        '[lemma="run"] expand to s',
        'MU(meet "a" "b" s)',
        "dog; ran",
        r"\w+",
        "dog @",
        '[uncounted="filer"]',
    ],
)
def test_what_could_only_find_nothing_is_refused(run, records, query):
    result = run("ud-grep", query, stdin=records)
    assert (result.status, result.out) == (2, "")


def test_the_concordance_shows_what_is_not_counted_when_that_is_a_hit(run, records):
    line = run("ud-grep", "&-um", "--to=kwic", stdin=records).out
    assert " ".join(line.split()[2:]) == "(the) the &-um dog (goed) ran (.) xxx ."
    assert "  &-um  " in line
