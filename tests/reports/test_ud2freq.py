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


def test_a_rate_of_the_matching_utterances_alone_is_named(run, records):
    result = run(
        "ud2freq", "--matches", "--by=lemma", stdin=run("ud-grep", '[lemma="not"]', stdin=records)
    )
    assert lines(result)[1:] == ["not,1,250"]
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
