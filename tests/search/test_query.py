import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe import ud2table
from morpipe.mor.analysis import FinishedAnalysis, analysis_of
from morpipe.reports.sheet import sheet_lines
from morpipe.reports.table import WordRow
from morpipe.search.attributes import SearchedUtterance, reader_of
from morpipe.search.query import Query
from morpipe.search.query_parser import QueryError

# The naive matcher. A word is a dict, and a query is nested tuples.


def holds(condition, words, at):
    match condition:
        case ("=", attribute, value, flag):
            return bool(re.fullmatch(value, words[at][attribute], re.IGNORECASE if flag else 0))
        case ("!=", *test):
            return not holds(("=", *test), words, at)
        case ("!", inner):
            return not holds(inner, words, at)
        case ("&", one, other):
            return holds(one, words, at) and holds(other, words, at)
        case ("|", one, other):
            return holds(one, words, at) or holds(other, words, at)
        case (relation, inner):
            related = (to for to in range(len(words)) if RELATED[relation](words, at, to))
            return any(holds(inner, words, to) for to in related)


RELATED = {
    "head": lambda words, at, to: words[at]["head"] == to + 1,
    "child": lambda words, at, to: words[to]["head"] == at + 1,
    "sibling_before": lambda words, at, to: to < at and words[to]["head"] == words[at]["head"],
    "sibling_after": lambda words, at, to: to > at and words[to]["head"] == words[at]["head"],
    "previous": lambda words, at, to: to == at - 1,
    "next": lambda words, at, to: to == at + 1,
    "earlier": lambda words, at, to: to < at,
    "later": lambda words, at, to: to > at,
}


def ends(pattern, words, at):
    """Everywhere that a match from here can end."""
    match pattern:
        case "<s>":
            return {at} if at == 0 else set()
        case "</s>":
            return {at} if at == len(words) else set()
        case ("[]", *conditions):
            fits = at < len(words) and all(holds(one, words, at) for one in conditions)
            return {at + 1} if fits else set()
        case ("then", one, other):
            return {end for mid in ends(one, words, at) for end in ends(other, words, mid)}
        case ("or", one, other):
            return ends(one, words, at) | ends(other, words, at)
        case ("times", inner, quantifier):
            found, reached = set(), {at}
            for times in range(len(words) + 4):
                found |= reached if times in QUANTIFIERS[quantifier] else set()
                reached = {end for mid in reached for end in ends(inner, words, mid)}
            return found


QUANTIFIERS = {
    **{"?": range(2), "*": range(99), "+": range(1, 99)},
    **{"{2}": [2], "{2,}": range(2, 99), "{0,2}": range(3), "{1,3}": range(1, 4)},
}


def naive_matches(pattern, words):
    at = 0
    while at < len(words):
        end = max(ends(pattern, words, at), default=at)
        if end > at:
            yield list(range(at, end))
        at = max(end, at + 1)


def text_of(query):
    match query:
        case str():
            return query
        case ("=" | "!=" as sign, attribute, value, flag):
            return f'{attribute}{sign}"{value}"{flag}'
        case ("[]", *conditions):
            return f"[{''.join(map(text_of, conditions))}]"
        case ("times", inner, quantifier):
            return f"({text_of(inner)}){quantifier}"
        case (sign, one, other):
            return (
                f"({text_of(one)} {dict(then='', **{'or': '|'}).get(sign, sign)} {text_of(other)})"
            )
        case (prefix, inner):
            return f"{prefix if prefix == '!' else prefix + '.'}{text_of(inner)}"


def tuples(*parts):
    return st.tuples(*(st.sampled_from(part) if isinstance(part, list) else part for part in parts))


TESTS = tuples(["=", "!="], ["form", "lemma"], ["a", "b", "a|b", "A.*", "[ab]b?"], ["", "%c"])
CONDITIONS = st.recursive(
    TESTS,
    lambda inner: tuples(["!", *RELATED], inner) | tuples(["&", "|"], inner, inner),
    max_leaves=3,
)
BRACKETS = tuples(["[]"], CONDITIONS) | tuples(["[]"])
PATTERNS = st.recursive(
    BRACKETS | st.sampled_from(["<s>", "</s>"]),
    lambda inner: tuples(["then", "or"], inner, inner) | tuples(["times"], inner, [*QUANTIFIERS]),
    max_leaves=5,
).filter(lambda pattern: "[" in text_of(pattern))


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 7)))))
    heads = {at: draw(st.sampled_from(order[:n])) + 1 if n else 0 for n, at in enumerate(order)}
    forms = st.sampled_from(["a", "b", "ab", "A"])
    return [
        {"id": at + 1, "word": at, "form": draw(forms), "lemma": draw(forms), "head": heads[at]}
        for at in sorted(heads)
    ]


@settings(max_examples=400)
@given(PATTERNS, trees())
def test_it_agrees_with_a_naive_matcher(pattern, words):
    analysis = FinishedAnalysis({"words": [word["form"] for word in words]}, words, [])
    found = [match["words"] for match in Query(text_of(pattern)).matches(analysis)]
    assert found == list(naive_matches(pattern, words))


@given(st.text("ab[]()|&!=\"%c.*+?{},12<s>/$ \\'head", max_size=14))
def test_any_text_is_a_query_or_is_refused(text):
    try:
        matches = Query(text).matches(FinishedAnalysis({"words": ["a", "b"]}, [], []))
    except QueryError as error:
        assert len(error.excerpt[1]) <= len(text) + 1
    else:
        assert all(set(match["words"]) <= {0, 1} for match in matches)


def star(size, form="a"):
    words = [{"id": at + 1, "word": at, "form": form, "head": min(at, 1)} for at in range(size)]
    return FinishedAnalysis({"words": [form] * size}, words, [])


@pytest.mark.parametrize(
    "query",
    [
        '((([]*)*)*)* [form="b"]',
        '([] | [] | [] []){1,40} [form="b"]',
        '[form="(a*)*b"]',
        '[form="(a|a|aa)+b"%c]',
        "a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b",
        f'[{"child.head." * 20}form="b"]',
        f'[{"earlier.later." * 20}form="b"]',
    ],
)
def test_queries_that_would_make_a_backtracker_hang(query):
    assert Query(query).matches(star(60, "a" * 200)) == []


@pytest.mark.parametrize(
    ("query", "caret", "cause"),
    [
        ('[lemma="go"', 0, "never closed"),
        ('[lemma="go]', 7, "quote is never closed"),
        ("[lemma=go]", 7, "in quotes"),
        ('lemma="go"', 0, "in brackets"),
        ('[lemma="go" upos="VERB"]', 12, "&, | or ] is expected"),
        ('[lema="go"]', 1, "try lemma"),
        ('[tense="Past"]', 1, "try Tense"),
        ('[pos="VERB"]', 1, "try upos"),
        ('[upos="verb"]', 6, "use VERB"),
        ('[deprel="ACL-RELCL"]', 8, "use acl:relcl"),
        ('[parent.lemma="go"]', 1, "no relation"),
        ('[form="(a"]', 6, "no regular expression"),
        ('[form="a"%d]', 9, "only flag"),
        ("[]{3,1}", 2, "cannot be met"),
        ("[]{}", 2, "cannot be met"),
        ("(([]{99}){99}){99}", 0, "too large"),
        ("(" * 60, 50, "nested over 50"),
        ("go )", 3, "closes nothing"),
        ("to? go", 2, "write (word)?"),
        ("go |", 4, "is expected"),
        (".*ing", 0, "goes in quotes"),
        ("<s>", 0, "no word"),
        ("", 0, "is expected"),
        ('你好 [lema="go"]', 6, "try lemma"),
    ],
)
def test_a_bad_query_is_refused_at_its_place(query, caret, cause):
    with pytest.raises(QueryError, match=re.escape(cause)) as refusal:
        Query(query)
    assert refusal.value.excerpt == (query, " " * caret + "^")


@pytest.mark.parametrize(
    "query", [r'"\w+"', r'"[\w-]+"', '"CAFÉ"%c', '"cafe\u0301"', "[word='café']"]
)
def test_values_know_any_script(query):
    assert Query(query).matches(star(1, "café"))


def test_every_column_of_ud2table_is_an_attribute_with_the_same_text():
    record = {
        **{"file": "f.cha", "line": 9, "utt": 2, "speaker": "CHI", "months": 20.33, "lang": "eng"},
        **{"time": [0, 5], "postcodes": ["a", "b"], "words": ["it's", "gone"], "end": "?"},
        "marks": [{"word": 1, "said": "goed", "errors": ["m", "p"]}],
        "ud": [
            {"id": 1, "form": "it", "head": 3, "deprel": "nsubj", "upos": "PRON", "word": 0},
            {"id": 2, "form": "'s", "head": 3, "deprel": "aux", "upos": "AUX", "word": 0},
            {"id": 3, "form": "gone", "head": 0, "deprel": "root", "upos": "VERB", "word": 1}
            | {"lemma": "go", "feats": "Tense=Past", "misc": "Confidence=0.5"},
            {"id": 4, "form": "?", "head": 3, "deprel": "punct", "end": True},
        ],
    }
    utterance = SearchedUtterance(analysis_of(record), terminator=True)
    rows = [[reader_of(name)(utterance, at) for name in WordRow._fields] for at in range(4)]
    assert list(sheet_lines((), rows)) == list(sheet_lines((), ud2table([record])))
