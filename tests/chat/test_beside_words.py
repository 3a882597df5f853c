import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.chat.extract import transcript_records
from morpipe.chat.transcript import Transcript
from morpipe.stream.speech import as_spoken


@pytest.fixture(scope="module")
def record_of(chat):
    return lambda main: next(transcript_records(Transcript(chat(f"*CHI:\t{main}").encode(), "f")))


def spelled(record):
    return " ".join(
        it.text if it.kind == "word" else f"{it.kind}:{it.text}" for it in as_spoken(record)
    )


@pytest.mark.parametrize(
    ("main", "spoken"),
    [
        ("&-um the &+fr frog &~gaga .", "filler:um the fragment:fr frog nonword:gaga"),
        ("&um the &fr frog .", "filler:um the fragment:fr frog"),
        ("&=laughs a &*MOT:yes dog .", "a dog"),
        ("(.) a (2.5) xxx .", "pause:. a pause:2.5 unintelligible:xxx"),
        ("xxx [: dog] ran .", "dog ran"),
        ("<I &-uh wa(nt) ,> [//] we .", "revision:I filler:uh revision:want we"),
        ("<a [/] a b> [///] c .", "repetition:a reformulation:a reformulation:b c"),
        ("a [/-] b [/?] c [e] d .", "false_start:a retrace:b excluded:c d"),
        ("&-um .", "filler:um"),
    ],
)
def test_all_that_was_said_keeps_its_place(record_of, main, spoken):
    assert spelled(record_of(main)) == spoken


def test_a_retracing_covers_those_inside_it(record_of):
    assert record_of("&-um <a [/] a &-uh> [//] b .")["retracings"] == [
        {"kind": "repetition", "first": 1, "last": 1},
        {"kind": "revision", "first": 1, "last": 3},
    ]


@pytest.mark.parametrize("codes", ["[: went] [* m] [//]", "[: went] [//] [* m]"])
def test_a_retraced_word_keeps_its_codes(record_of, codes):
    record = record_of(f"he goed {codes} ran .")
    word = {"before": 1, "kind": "revision", "text": "went", "said": "goed", "errors": ["m"]}
    assert (record["uncounted"], "marks" in record) == ([word], False)


def test_stutters(record_of):
    assert record_of("≠but ↫d-d↫duck [/] s:::o [: sew] rhi^no pato@s:spa .")["stutters"] == [
        {"kind": "block", "word": 0},
        {"kind": "prolongation", "word": 1},
        {"kind": "broken_word", "word": 2},
        {"kind": "part_word", "uncounted": 0, "units": 2},
    ]


SAID = st.sampled_from(["a", "b", "&-um", "&+f", "xxx", "(.)"]).map(lambda it: (it, [it]))
RETRACED = st.recursive(
    SAID,
    lambda inner: st.lists(inner, min_size=1, max_size=3).map(
        lambda parts: (
            f"<{' '.join(text for text, _ in parts)}> [//]",
            [it for _, items in parts for it in items],
        )
    ),
    max_leaves=6,
)


@given(st.lists(RETRACED, min_size=1, max_size=4))
def test_no_item_is_lost_or_moved(record_of, parts):
    record = record_of(" ".join(text for text, _ in parts) + " .")
    expected = [it.strip("&-+()") for _, items in parts for it in items]
    assert [it.text for it in as_spoken(record)] == expected
