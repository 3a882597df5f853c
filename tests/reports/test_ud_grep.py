import pytest

import morpipe

TRANSCRIPT = (
    "*MOT: where did he go ?",
    "%mor: adv|where aux|do-Fin-Ind-Past-S3-irr pron|he-Prs-Nom-S3 verb|go-Inf-S ?",
    "%gra: 1|4|ADVMOD 2|4|AUX 3|4|NSUBJ 4|0|ROOT 5|4|PUNCT",
    "*CHI: he goed [: went] [*] to Baby's house .",
    "%mor: pron|he-Prs-Nom-S3 verb|go-Fin-Ind-Past-S3-irr adp|to propn|Baby~part|s noun|house .",
    "%gra: 1|2|NSUBJ 2|0|ROOT 3|6|CASE 4|6|NMOD-POSS 5|4|CASE 6|2|OBL 7|2|PUNCT",
    "*MOT: the baby ?",
    "%mor: det|the-Def-Art noun|baby ?",
    "%gra: 1|2|DET 2|0|ROOT 3|2|PUNCT",
    "*CHI: I dunno [: don't know] ice+cream .",
    "%mor: pron|I-Prs-Nom-S1 aux|do-Fin-Ind-Pres-S1~part|not verb|know-Inf-S noun|icecream .",
    "%gra: 1|4|NSUBJ 2|4|AUX 3|4|ADVMOD 4|0|ROOT 5|4|OBJ 6|4|PUNCT",
)


@pytest.fixture(scope="module")
def records(from_tiers):
    return from_tiers(*TRANSCRIPT)


def hits(result):
    return [
        " ".join(record["words"][at] for at in match["words"])
        for record in result.records
        for match in record["matches"]
    ]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("goed", ["went"]),
        ("WENT", ["went"]),
        ("baby", ["baby"]),
        ("baby's house", ["Baby's house"]),
        ("baby’s", ["Baby's"]),
        ("he goed to", ["he went to"]),
        ("I dunno ice+cream", ["I don't know icecream"]),
        ("go*", ["go", "went"]),
        ("go | the baby", ["go", "the baby"]),
        ("(th)e bab(y)", ["the baby"]),
        ("(the)* (the)+ baby", ["the baby"]),
        ("baby?", ["baby"]),
        ("house ?", []),
        ('"bab.*"%c', ["Baby's", "baby"]),
    ],
)
def test_words_are_found_with_or_without_tags(run, records, query, found):
    untagged = [{key: value for key, value in r.items() if key != "ud"} for r in records]
    for given in (records, untagged):
        result = run("ud-grep", query, stdin=given)
        assert (hits(result), result.status, result.err) == (found, 0, "")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('[lemma="go" & Tense="Past"] []{0,2} [upos="ADP"]', ["went to"]),
        ('[upos="VERB" & child.deprel="obj"]', ["know"]),
        ('[child.deprel="aux" & child.lemma="he"]', ["go"]),
        ('[child.(deprel="aux" & lemma="he")]', []),
        ('[head.head.lemma="go"]', ["to", "Baby's"]),
        ('[upos="NOUN"] </s>', ["house", "baby", "icecream"]),
        ("<s> [] [] </s>", ["the baby"]),
        (r'[upos="NOUN"] [form="\?"]', ["baby"]),
        (r'<s> [end="\?"]', ["where", "the"]),
        ("I don't [upos='VERB']", ["I don't know"]),
        ('[ending="ed" & spoken="goed" & errors!=""]', ["went"]),
        ("[$overregularized | $possessive]", ["went", "Baby's"]),
    ],
)
def test_queries_on_tags_and_arcs(run, records, query, found):
    assert hits(run("ud-grep", query, stdin=records)) == found


def test_a_match_names_its_words_and_its_chunks(run, records):
    [record] = run("ud-grep", '[upos="PART"] house', stdin=records).records
    assert record == records[1] | {"matches": [{"words": [3, 4], "gra": [5, 6]}]}


def test_count_and_invert(run, records):
    assert run("ud-grep", "-c", "he", stdin=records).out == "2\n"
    assert run("ud-grep", "-cv", "he", "--speaker", "chi", stdin=records).out == "1\n"
    kept = run("ud-grep", "-v", "where", stdin=run("ud-grep", "he", stdin=records))
    assert hits(kept) == ["he"]


def test_context_is_by_anyone_and_stays_in_its_file(run, records):
    other = [record | {"file": "g.cha"} for record in records]
    result = run("ud-grep", "know", "-C", 1, "--speaker", "CHI", stdin=records + other)
    assert [(r["utt"], "matches" in r) for r in result.records] == [(3, False), (4, True)] * 2
    result = run("ud-grep", "goed", "-A", 2, stdin=records)
    assert [record["utt"] for record in result.records] == [2, 3, 4]


def test_a_concordance(run, records):
    assert run("ud-grep", "goed | know", "--to", "kwic", stdin=records).out.splitlines() == [
        f"f.cha:10  2;06  CHI  {'he':>30}  goed [: went]  to Baby's house .",
        f"f.cha:16  2;06  CHI  {'I dunno [: don' + chr(39) + 't':>30}  know]  icecream .",
    ]


def test_lines_of_chat(run, records):
    lines = run("ud-grep", "goed", "-B", 1, "--to", "chat", stdin=records).out.splitlines()
    assert lines == [
        "@Comment:\tf.cha:7",
        *(line.replace(": ", ":\t", 1) for line in TRANSCRIPT[:6]),
    ]


def test_a_transcript_cannot_drive_the_terminal(run):
    record = {"words": ["a", "\x1b[2J"], "main": "a \x1b[2J\n*MOT:", "speaker": "CHI"}
    for form in ("kwic", "chat"):
        shown = run("ud-grep", "a", "--to", form, stdin=[record]).out
        assert "\x1b" not in shown
        assert "\n*MOT" not in shown


def test_what_cannot_be_searched_is_counted_and_never_passed_on(run):
    records = [{"words": ["a"]}, {"words": ["a"], "skip": "?"}, {"file": "f", "error": "unread"}]
    result = run("ud-grep", "-v", '[upos="X"]', stdin=records)
    assert (result.out, result.status) == ("", 1)
    assert all(part in result.err for part in ("without tags", "not searched", "1 record failed"))


def test_a_bad_query_gets_a_caret(run):
    result = run("ud-grep", '[lemma="go" & $pogressive]')
    assert result.status == 2
    assert result.err.splitlines() == [
        "ud-grep: character 15 of the query: $pogressive is not defined; try $progressive",
        'ud-grep: [lemma="go" & $pogressive]',
        "ud-grep:               ^",
    ]


@pytest.mark.parametrize("flags", [("-c", "--to=kwic"), ("--keep-all", "-v"), ("-C", "x")])
def test_options_that_make_no_sense(run, flags):
    assert run("ud-grep", "a", *flags).status == 2


def test_from_python():
    records = [{"words": ["more"], "speaker": "CHI"}, {"words": ["more"], "speaker": "MOT"}]
    assert morpipe.ud_grep(records, "more", count=True) == 2
    assert list(morpipe.ud_grep(records, "more", speaker="MOT")) == records[1:]
    with pytest.raises(morpipe.UsageError):
        morpipe.ud_grep(records, "[")


def test_a_concordance_shows_where_speech_was_not_understood(run):
    records = run("chat-extract", stdin="@Begin\n*CHI:\tdon't xxx it &-um now .\n@End\n")
    assert run("ud-grep", "it", "--to", "kwic", stdin=records).out.endswith(
        "don't xxx  it  now .\n"
    )
