"""What was said and what was needed, on the utterances of `contexts.cha`."""

from pathlib import Path

import pytest

from morpipe import chat_extract, mor2ud, ud2profile
from morpipe.measures.contexts import judged
from morpipe.mor.analysis import analysis_of

RECORDS = list(mor2ud(chat_extract(Path(__file__).with_name("contexts.cha"), tiers=True)))
SIGNS = {"supplied": "", "omitted": "-", "wrong": "!"}


def words_of(record):
    return record["main"].partition(" [+ ")[0]


def profile_of(*utterances, **options):
    """Each utterance is in a gem of its own, so that none is read by another's tense."""
    records = [next(it for it in RECORDS if words_of(it) == words) for words in utterances]
    keys = [{"utt": at, "gem": str(at), "last": True} for at in range(1, len(records) + 1)]
    [profile] = ud2profile(map(dict.__or__, records, keys), **options)
    return profile


@pytest.mark.parametrize(
    "utterance",
    judged(map(analysis_of, RECORDS), narrative=False, dialect=False),
    ids=lambda utterance: words_of(utterance.record),
)
def test_what_an_utterance_needs(utterance):
    [postcode] = utterance.record["postcodes"]
    found = [SIGNS[outcome] + evidence.item.id for evidence, outcome, _ in utterance.contexts]
    assert sorted(found or ["none"]) == sorted(postcode.strip("[+ ]").split()[1:])


def test_an_error_is_no_use_of_either_past():
    errors = ["he falled [: fell] [*] ."] * 4 + ["he go [: went] [*] .", "he jump [: jumped] [*] ."]
    cells = profile_of("she went out .", *errors).cells()
    assert (cells["irregular_past"], cells["irregular_past_supplied"]) == (1, 1 / 6)
    assert (cells["regular_past"], cells["regular_past_supplied"]) == (0, 0)


def test_overregularized_verbs_and_nouns_are_told_apart():
    cells = profile_of("she went out .", "he falled .", "my foots are big .").cells()
    kinds = ("", "_verbs", "_nouns", "_rate")
    assert [cells[f"overregularized{kind}"] for kind in kinds] == [2, 1, 1, 0.5]


def test_a_share_is_given_only_where_a_lack_could_have_been_seen():
    cells = profile_of("he walks .", "the bees was chasing him .").cells()
    assert (cells["regular_third_supplied"], cells["article_supplied"]) == (1, None)


def test_tense_pools_endings_and_be_but_not_irregular_pasts():
    supplied = ["he walks .", "he jumped .", "she is happy ."]
    lacking = ["he walk .", "she happy .", "she hiding .", "they was late .", "she have it ."]
    cells = profile_of(*supplied, *lacking, "she went out .", "he falled .").cells()
    assert (cells["tense"], cells["tense_contexts"]) == (37.5, 8)


def test_a_name_is_no_call_in_a_story():
    assert profile_of("Sue hold it .", task="narrative").tense.percent == 0


def test_a_dialects_forms_are_no_errors():
    said = ["they was late .", "he walk .", "he go [: went] [*] .", "she happy ."]
    mainstream, own = profile_of(*said), profile_of(*said, dialect="African American English")
    assert (mainstream.grammatical, mainstream.tense.percent) == (0, 0)
    assert (own.dialect, own.grammatical, own.tense.percent) == ("AAE", 100, 25)
    assert [point.points for point in own.dss.points if point.item.id == "sentence"] == [1] * 3


def test_only_a_coded_sample_has_a_share_of_grammatical_units():
    said = ["he walks .", "he jumped .", "he walk ."]
    assert profile_of(*said).grammatical is None
    assert profile_of(*said, "she 0is happy .").grammatical == 50
