import csv

import pytest

from morpipe import ud2profile
from morpipe.measures.norms import NormSpread
from morpipe.measures.norms_file import read_norms
from morpipe.measures.profile import profiles

TABLE = """\
# Task: narrative
# Language: eng
from,to,mlu_morphemes,mlu_morphemes_sd,tense,tense_sd
4;00,4;05,{length},0.5,90,10
"""


@pytest.fixture
def compared(tmp_path):
    def comparison(records, length=3, about="", **options):
        (tmp_path / "ours.csv").write_text(about + TABLE.format(length=length))
        [profile] = ud2profile(records, norms=tmp_path / "ours.csv", **options)
        return profile.comparison

    return comparison


def test_length_and_tense_weigh_alike(child, compared):
    found = compared(child(short=15, bare=5))
    assert (found.length.z, found.tense.z) == (-0.5, -1.5)
    assert (found.overall_z, found.verdict) == (-1.41, "below")
    assert compared(child(short=15, bare=5), about="# Correlation: 0.5\n").overall_z == -1.15


@pytest.mark.parametrize(("length", "verdict"), [(4.5, "below"), (3, "within"), (2, "above")])
def test_the_verdict(child, compared, length, verdict):
    assert compared(child(short=20), length).verdict == verdict


def test_long_utterances_do_not_hide_a_lack_of_tense(child, compared):
    found = compared(child(short=10, bare=10), length=1.75)
    assert (found.length.verdict, found.verdict) == ("above", "below")


@pytest.mark.parametrize(("length", "verdict"), [(4, "below"), (3, ""), (2, "")])
def test_length_alone_never_reassures(child, compared, length, verdict):
    found = compared(child(short=20, dialect="AAE"), length)
    assert (found.tense, found.verdict, found.obstacle) == (None, verdict, "dialect")


def test_a_dialect_is_compared_with_its_own_norms(child, compared):
    assert compared(child(short=20), about="# Dialect: AAE\n", dialect="aave").verdict == "within"


@pytest.mark.parametrize(
    ("keys", "obstacle"),
    [
        ({"task": "conversation"}, "task_differs"),
        ({"lang": "fra"}, "language"),
        ({"months": None}, "no_age"),
        ({"months": 54.0}, "age"),
    ],
)
def test_a_sample_that_does_not_suit_is_not_compared(child, compared, keys, obstacle):
    found = compared(child(short=20, **keys))
    assert (found.obstacle, found.standings, found.overall_z) == (obstacle, {}, None)


def test_the_task_that_is_given_prevails(child, compared):
    assert compared(child(short=20, task="conversation"), task="story").verdict == "within"


def test_too_little_speech_gives_no_verdict(child, compared):
    found = compared(child(bare=19))
    assert (found.verdict, found.obstacle) == ("", "too_short")
    few_verbs = child(bare=4, others=[("they walk .", {})] * 20)
    assert compared(few_verbs, length=2).obstacle == "length_only"


@pytest.mark.parametrize(
    ("task", "obstacle"),
    [(None, "task_unknown"), ("narrative", "task_differs"), ("conversation", "length_only")],
)
def test_the_default_norms_need_a_stated_conversation(child, task, obstacle):
    [profile] = profiles(child(short=20, task=task), norms=read_norms())
    assert profile.comparison.obstacle == obstacle


def test_a_sample_is_counted_as_its_norms_were(child):
    unfinished = [("they walk .", {"end": end}) for end in ("+...", "+/.")] * 5
    [whole], [mixed] = (ud2profile(child(50, others=it), norms="rice") for it in ((), unfinished))
    assert mixed.comparison.standings == whole.comparison.standings
    assert "leaves out 10 unfinished utterances" in mixed.cells()["note"]


def test_salt_joins_a_quotation_to_its_frame_and_has_its_own_morphemes(child):
    said = [("they walk .", {"end": '+"/.'}), ("he don't like it .", {}), ("he falled .", {})]
    [brown], [salt] = (ud2profile(child(others=said), norms=name) for name in (None, "rice"))
    assert (brown.length.utterances, brown.length.mlu_morphemes) == (3, 10 / 3)
    assert (salt.length.utterances, salt.length.mlu_morphemes, salt.mlu_words_sd) == (2, 4, 2)


def test_only_the_tables_gems_count_where_a_sample_has_them(child):
    stories = [("he walks .", {"gem": "a1"}), ("he walks .", {"gem": "A1", "postcodes": ["bch"]})]
    [with_gems], [typed] = (ud2profile(child(3, others=it), norms="enni") for it in (stories, ()))
    assert (with_gems.length.utterances, typed.length.utterances) == (1, 3)


@pytest.mark.parametrize(
    ("value", "verdict"), [(3.78, "below"), (3.806, "within"), (5.34, "above")]
)
def test_a_measures_verdict_agrees_with_its_printed_range(value, verdict):
    spread = NormSpread(4.57, 0.76)
    assert (spread.low, spread.high, spread.verdict(value)) == (3.81, 5.33, verdict)


def test_the_columns_come_last_and_the_note_says_why_one_is_empty(run, child):
    result = run("ud2profile", "--norms", "rice", stdin=child(20, task="narrative"))
    [row] = csv.DictReader(result.out.splitlines())
    assert list(row)[-4:] == ["mlu_words_z", "mlu_morphemes_z", "overall_z", "verdict"]
    assert set(list(row.values())[-4:]) == {""}
    assert "No verdict: the norms are of conversation, and this sample is of a story" in row["note"]
