import csv

import pytest

from morpipe.reports.mlu import ud2mlu


def rows(result):
    return list(csv.DictReader(result.out.splitlines()))


def cells(row, names):
    return [row[name] for name in names.split()]


@pytest.mark.parametrize(
    ("analysis", "words", "morphemes"),
    [
        ("she/PRON jumped/VERB/jump", 2, 3),
        ("she/PRON ran/VERB/run", 2, 2),
        ("Mommy/PROPN ‡/PUNCT go/VERB", 2, 2),
        ("no/INTJ ,/PUNCT no/INTJ ,/PUNCT no/INTJ", 3, 3),
        ("oh/INTJ yeah/INTJ", 1, 1),
        ("ducks/NOUN/duck knives/NOUN/knife", 2, 4),
        ("feet/NOUN/foot bus/NOUN pants/NOUN doggie/NOUN", 4, 4),
        ("fed/VERB/feed said/VERB/say broken/VERB/break need/VERB sing/VERB", 5, 5),
        ("goes/VERB/go lying/VERB/lie goin/VERB/go being/AUX/be", 4, 8),
        ("has/VERB/have does/VERB/do was/VERB/be", 3, 3),
        ("does/AUX/do~n't/PART/not", 1, 2),
        ("Ann/PROPN~'s/PART kids/NOUN/kid~'/PART", 2, 4),
        ("gon/VERB/go~na/PART/to Wanna/VERB/want", 2, 2),
        ("ice-cream/NOUN/icecream choo_choos/NOUN/choochoo", 2, 3),
        ("bigger/ADJ/big morning/NOUN", 2, 2),
    ],
)
def test_browns_rules(tagged, analysis, words, morphemes):
    [row] = ud2mlu([tagged(analysis)])
    assert (row.mlu_words, row.mlu_morphemes) == (words, morphemes)


@pytest.mark.parametrize(
    ("main", "mor", "morphemes"),
    [
        ("she jumped", "pron|she-Prs-Nom-S3 verb|jump-Fin-Ind-Past-S3", 3),
        ("she ran", "pron|she-Prs-Nom-S3 verb|run-Fin-Ind-Past-S3-irr", 2),
        ("Mommy ‡ go", "propn|Mommy beg|beg verb|go-Fin-Imp-S", 2),
        ("it doesn't", "pron|it-Prs-Nom-S3 aux|do-Fin-Ind-Pres-S3~part|not", 3),
        ("children's ducks'", "noun|child-Plur~part|s noun|duck-Plur~part|s", 4),
        ("I swimmed [: swam] [* m]", "pron|I-Prs-Nom-S1 verb|swim-Fin-Ind-Past-S1-irr", 3),
        ("he go [: goes] [*]", "pron|he-Prs-Nom-S3 verb|go-Fin-Ind-Pres-S3", 2),
        ("I goed [: went]", "pron|I-Prs-Nom-S1 verb|go-Fin-Ind-Past-S1-irr", 3),
        ("dem [: ducks]", "noun|duck-Plur", 2),
        ("dat [: that's]", "pron|that-Dem~aux|be-Fin-Ind-Pres-S3", 1),
        ("dat's [: that's]", "pron|that-Dem~aux|be-Fin-Ind-Pres-S3", 2),
        ("bloops@c", "chi|bloop", 1),
    ],
)
def test_morphemes_from_tiers(from_tiers, main, mor, morphemes):
    chunks = mor.count("|")
    gra = " ".join(["1|0|ROOT", *(f"{index}|1|DEP" for index in range(2, chunks + 2))])
    [row] = ud2mlu(from_tiers(f"*CHI: {main} .", f"%mor: {mor} .", f"%gra: {gra}"))
    assert row.mlu_morphemes == morphemes


def test_a_retraced_word_counts_once(from_tiers):
    records = from_tiers("*CHI: up [/] up .", "%mor: adv|up .", "%gra: 1|0|ROOT 2|1|PUNCT")
    [row] = ud2mlu(records)
    assert (records[0]["retraces"], row.tokens, row.mlu_words) == (1, 1, 1)


@pytest.mark.parametrize(("age", "months"), [("1;6.", "18"), ("1;06.00", "18"), ("~30;", "360")])
def test_ages(run, from_tiers, age, months):
    child, mother = rows(run("ud2mlu", stdin=from_tiers("*CHI: 0 .", "*MOT: 0 .", age=age)))
    assert cells(child, "months child_months") == [months, months]
    assert cells(mother, "months child_months") == ["", months]


def test_an_untagged_utterance_is_left_out_and_reported(run, tagged):
    bare = {"file": "f.cha", "speaker": "CHI", "lang": "eng", "words": ["more", "milk"]}
    result = run("ud2mlu", stdin=[tagged("more/ADJ juice/NOUN"), bare])
    [row] = rows(result)
    assert cells(row, "utterances mlu_words mlu_morphemes left_out left_untagged") == [*"12211"]
    assert result.status == 0
    assert result.err.startswith("ud2mlu: 1 utterance without tags; put a tagger")


def test_each_reason_for_leaving_out_has_its_column(run, tagged):
    records = [
        tagged("ball/NOUN"),
        tagged("ball/NOUN", postcodes=["IMIT"]),
        *[tagged("ball/NOUN", unintelligible=1)] * 2,
        *[tagged("oh/INTJ"), tagged("um/INTJ"), tagged("x/X", words=[], ud=[])],
        *[tagged("ball/NOUN", skip="another language")] * 3,
        tagged("x/X", words=[], ud=[], error="unclosed <"),
    ]
    result = run("ud2mlu", "--exclude", "[+ imit],bch", stdin=records)
    names = "utterances left_excluded left_unintelligible left_wordless left_untagged left_out"
    assert cells(rows(result)[0], names) == ["1", "1", "2", "3", "4", "10"]
    assert (result.status, result.err) == (1, "ud2mlu: 1 record failed\n")
    assert run("ud2mlu", "--keep-going", stdin=records).status == 0


def test_first_takes_utterances_that_count(run, tagged):
    records = [
        tagged("a/X b/X c/X", unintelligible=1),
        tagged("a/X"),
        tagged("a/X", speaker="MOT"),
        tagged("a/X b/X"),
        tagged("a/X b/X c/X d/X"),
    ]
    child, mother = rows(run("ud2mlu", "--first", 2, stdin=records))
    assert cells(child, "utterances mlu_words left_out note") == ["2", "1.5", "1", ""]
    assert mother["note"] == "Only 1 of the 2 utterances asked for"


def test_speakers_are_chosen_by_code_or_role(run, tagged):
    records = [tagged("a/X", speaker=code, role=f"Role_{code}") for code in ("CHI", "MOT", "FAT")]
    result = run("ud2mlu", "--speaker", "chi,role_fat", "--speaker", "SIS", stdin=records)
    assert [row["speaker"] for row in rows(result)] == ["CHI", "FAT"]
    assert result.err == "ud2mlu: no utterance is by SIS; the speakers include CHI FAT MOT\n"


def test_other_languages_get_words_even_without_tags(run):
    record = {"speaker": "CHI", "lang": "fra", "words": ["oh", ",", "les", "canards"]}
    result = run("ud2mlu", stdin=[record])
    [row] = rows(result)
    assert cells(row, "lang mlu_words mlu_morphemes") == ["fra", "3", ""]
    assert (row["note"], result.err) == ("Words only: morphemes are defined for English", "")


def test_a_bilingual_speakers_morphemes_are_of_her_english(tagged):
    [row] = ud2mlu([tagged("ducks/NOUN/duck"), tagged("los/DET a/X b/X", lang="spa")])
    assert (row.lang, row.mlu_words, row.mlu_morphemes) == ("eng spa", 2, 2)
    assert row.note == "Morphemes are of the 1 utterance in English"


def test_an_unstated_language_is_said_to_be_taken_for_english(tagged):
    [row] = ud2mlu([tagged("ducks/NOUN/duck", lang="")])
    assert (row.mlu_morphemes, row.note) == (2, "No language is given, so English is assumed")


def test_types_ignore_case_and_unseen_differences(run, tagged):
    record = tagged("Café/X cafe\u0301/X o’clock/X o'clock/X")
    [row] = rows(run("ud2mlu", "--window", 2, stdin=[record]))
    assert cells(row, "types tokens ttr mattr") == ["2", "4", "0.5", "0.667"]


def test_a_files_rows_come_when_it_ends(tagged):
    records = iter([tagged("a/X", file=name) for name in "aabc"])
    assert next(ud2mlu(records)).utterances == 2
    assert next(records)["file"] == "c"


def test_two_files_of_one_name_are_not_pooled(run, tagged):
    result = run("ud2mlu", stdin=[tagged("a/X", utt=3), tagged("a/X b/X", utt=2)])
    assert [row["mlu_words"] for row in rows(result)] == ["1", "2"]
    assert "f.cha: this file's records come again" in result.err


def test_an_unread_file_has_no_row_but_fails_the_run(run):
    result = run("ud2mlu", "--speaker", "CHI", stdin=[{"file": "f.cha", "error": "not UTF-8"}])
    assert (result.status, rows(result)) == (1, [])


def test_one_string_will_do_for_speaker_and_exclude(tagged):
    records = [tagged("a/X"), tagged("a/X", postcodes=["imit"]), tagged("a/X", speaker="MOT")]
    [row] = ud2mlu(records, speaker="CHI", exclude="imit")
    assert (row.speaker, row.utterances, row.left_excluded) == ("CHI", 1, 1)


def test_a_speakers_code_is_one_in_any_case(tagged):
    [row] = ud2mlu([tagged("a/X", speaker="CHI"), tagged("a/X b/X", speaker="chi")])
    assert (row.speaker, row.utterances) == ("CHI", 2)


def test_by_lang_gives_each_language_a_row(run, tagged):
    records = [
        tagged("ducks/NOUN/duck"),
        tagged("los/DET patos/NOUN", lang="spa"),
        tagged("a/X", lang="en"),
        tagged("a/X", lang="fra", unintelligible=1),
    ]
    found = rows(run("ud2mlu", "--by-lang", stdin=records))
    assert [cells(row, "lang utterances mlu_words mlu_morphemes") for row in found] == [
        ["eng", "2", "1", "1.5"],
        ["spa", "1", "2", ""],
        ["fra", "0", "", ""],
    ]


@pytest.mark.parametrize(
    ("kept", "note"),
    [
        ([0, 1, 2], ""),
        ([0, 1], "The file is not all there: its records stop at utterance 2"),
        ([1, 2], "The file is not all there: some of its utterances did not come"),
        ([0, 2], "The file is not all there: some of its utterances did not come"),
    ],
)
def test_a_file_that_is_not_all_there_is_noted(tagged, kept, note):
    records = [tagged("a/X", utt=1), tagged("a/X", utt=2), tagged("a/X", utt=3, last=True)]
    records[2]["speaker"] = "MOT"  # choosing a speaker cuts nothing
    [row] = ud2mlu([records[at] for at in kept], speaker="CHI")
    assert row.note == note


def test_transcripts_that_were_joined_have_rows_of_their_own(tagged):
    found = ud2mlu([tagged("a/X", utt=1), tagged("a/X b/X", utt=2, part=2, last=True)])
    assert [(row.tokens, row.note) for row in found] == [
        (1, ""),
        (2, "Of transcript 2 in this file"),
    ]


def test_records_without_a_speaker_are_named_with_the_remedy(run, tagged):
    record = tagged("C/X he/PRON went/VERB/go")
    del record["speaker"]
    result = run("ud2mlu", stdin=[record])
    assert "no speaker" in rows(result)[0]["note"]
    assert "no speaker" in result.err
    assert "text2chat" in result.err


@pytest.fixture
def in_gems(tagged):
    said = [("", "hi/INTJ"), ("Frog story", "a/DET frog/NOUN"), ("Play", "go/VERB")]
    return [tagged(text, sex="female", group="TD", gem=gem) for gem, text in [*said, said[1]]]


def test_a_row_for_each_gem_with_sex_and_group(in_gems):
    rows = [(row.sex, row.group, row.gem, row.tokens) for row in ud2mlu(in_gems, by_gem=True)]
    assert rows == [
        ("female", "TD", "", 1),
        ("female", "TD", "Frog story", 4),
        ("female", "TD", "Play", 1),
    ]


def test_chosen_gems_are_pooled(in_gems):
    assert [(row.gem, row.tokens) for row in ud2mlu(in_gems, gem="frog_story,play")] == [("", 5)]
    assert [(row.gem, row.tokens) for row in ud2mlu(in_gems, gem="PLAY")] == [("Play", 1)]


def test_a_gem_that_no_file_has_is_named(run, in_gems):
    result = run("ud2mlu", "--gem", "Frogs", stdin=in_gems)
    assert "no utterance is in the gem Frogs; the gems include Frog story, Play" in result.err


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("wan/VERB/want~na/PART/to", "wan/VERB/want~ta/PART/to"),
        ("haf/VERB/have~ta/PART/to", "hav/VERB/have~ta/PART/to"),
        ("use/VERB/use~ta/PART/to", "us/VERB/use~ta/PART/to"),
        ("spos/VERB/suppose~ta/PART/to", "suppos/VERB/suppose~ta/PART/to"),
        ("gon/VERB/go~na/PART/to", "gun/VERB/go~na/PART/to"),
        ("um/INTJ", "umm/INTJ"),
        ("um/INTJ", "ehm/INTJ"),
    ],
)
def test_spelling_changes_no_count(tagged, usual, other):
    [first], [second] = (ud2mlu([tagged(f"I/PRON {word} go/VERB")]) for word in (usual, other))
    assert first == second
