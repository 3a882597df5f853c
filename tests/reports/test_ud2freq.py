import pytest

from morpipe import ud2freq


@pytest.fixture
def records(tagged):
    return [
        tagged("I/PRON do/AUX~n't/PART/not go/VERB", months=20),
        tagged("go/VERB ,/PUNCT going/VERB/go", speaker="chi", months=30),
        tagged("go/VERB", speaker="MOT"),
    ]


def lines(result):
    return result.out.splitlines()


def test_words_by_speaker_commonest_first(run, records):
    assert lines(run("ud2freq", stdin=records)) == [
        "speaker,word,count,per_thousand",
        "CHI,go,2,400",
        "CHI,I,1,200",
        "CHI,don't,1,200",
        "CHI,going,1,200",
        "MOT,go,1,1000",
    ]


def test_a_column_of_tags_counts_ud_words(records):
    rows = ud2freq(records, by="lemma,speaker", speaker="CHI")
    assert rows[0] == {"lemma": "go", "speaker": "CHI", "count": 3, "per_thousand": 500}
    assert [row["lemma"] for row in rows] == ["go", "I", "do", "not"]


def test_words_need_no_tags_and_lemmas_do(run):
    records = [{"words": ["more", "more"]}]
    assert lines(run("ud2freq", "--by", "word", stdin=records))[1:] == ["more,2,1000"]
    assert "without tags" in run("ud2freq", "--by", "lemma", stdin=records).err


def test_matches_are_rated_against_all_speech_and_an_age_without_one_has_a_row(run, records):
    found = run("ud-grep", '[ending="ing"]', "--keep-all", "--speaker", "CHI", stdin=records)
    result = run("ud2freq", "--matches", "--by", "months", stdin=found)
    assert (lines(result)[1:], result.err) == (["30,1,500", "20,0,0"], "")


def test_a_rate_of_the_matching_utterances_alone_is_not_given(run, records):
    result = run(
        "ud2freq", "--matches", "--by=lemma", stdin=run("ud-grep", '[lemma="not"]', stdin=records)
    )
    assert lines(result)[1:] == ["not,1,"]
    assert "--keep-all" in result.err
    assert "no record has a match" in run("ud2freq", "--matches", stdin=records).err


def test_whole_matches_can_be_counted(run, records):
    found = run("ud-grep", '[] [upos="PART"] []', "--keep-all", stdin=records)
    result = run("ud2freq", "--matches", "--by", "match,upos", stdin=found)
    assert lines(result)[1:] == ["don't go,AUX PART VERB,1,142.857"]


@pytest.mark.parametrize(("column", "remedy"), [("lema", "try lemma"), ("match", "add --matches")])
def test_a_wrong_column_is_refused(run, column, remedy):
    result = run("ud2freq", "--by", column)
    assert (result.status, result.out) == (2, "")
    assert remedy in result.err


def test_context_is_no_base_for_a_rate(run, records):
    found = run("ud-grep", "going", "-C", "1", stdin=records)
    assert lines(run("ud2freq", "--matches", "--by=word", stdin=found))[1:] == ["going,1,"]


@pytest.fixture(scope="module")
def mazes(from_tiers):
    return from_tiers(
        "@G: Frog",
        "*CHI: &-um he goed [* m] [//] went [% D] (.) home . [+ SI-2]",
        "@G: frog",
        "*CHI: it 0is [* m] big [* s] . [+ SI-2] [+ gram]",
        "@G: Cat",
        "*CHI: &-um .",
    )


def counts(records, **options):
    return {tuple(row.values())[:-2]: row["count"] for row in ud2freq(records, **options)}


def test_a_code_counts_on_a_retraced_or_omitted_word_too(mazes):
    assert counts(mazes, by="errors") == {("",): 4, ("m",): 2, ("s",): 1}


def test_what_is_not_counted_is_rated_against_the_words(mazes):
    rows = ud2freq(mazes, by="uncounted,word")
    assert rows[0] == {"uncounted": "filler", "word": "um", "count": 2, "per_thousand": 400}
    assert {row["uncounted"] for row in rows} == {"", "filler", "revision", "pause", "omitted"}


def test_matches_of_what_is_not_counted(run, mazes):
    found = run("ud-grep", '&-um []? | [uncounted="omitted"]', "--keep-all", stdin=mazes).records
    assert counts(found, by="match", matches=True) == {("um he",): 1, ("um",): 1, ("0is",): 1}


def test_a_transcripts_own_codes_are_totalled(mazes):
    found = counts(mazes, by="code")
    assert found == {("SI-2",): 2, ("m",): 2, ("D",): 1, ("gram",): 1, ("s",): 1}


def test_gems(run, mazes):
    assert counts(mazes, by="speaker", by_gem=True) == {("CHI", "Frog"): 5}
    result = run("ud2freq", "--by=uncounted", "--gem=cat", stdin=mazes)
    assert lines(result)[1:] == ["filler,1,"]


def test_ages_in_bins(run, records):
    result = run("ud2freq", "--by", "months:12", stdin=records)
    assert lines(result) == ["months,count,per_thousand", "12,3,1000", "24,2,1000", ",1,1000"]


@pytest.mark.parametrize("by", ["months:0", "months:x", "lemma:6", "code,word"])
def test_columns_that_cannot_be_counted(run, by):
    result = run("ud2freq", "--by", by)
    assert (result.status, result.out) == (2, "")
