from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.mor.ud2mor import ud2mor
from morpipe.taggers.corrections.fix_tags import fix_tags
from morpipe.taggers.corrections.rules import read_rules
from morpipe.ud.tree import repaired_tree

RELEASED = Path(__file__).parents[1] / "released" / "rules-1.tsv"
CLEAN = "form,tag,new_lemma,new_feats\nleaves,VERB,leave,Person=3|Tense=Pres\ncafé,,coffee,\n"


def tagged(analysis, **keys):
    """A record from `he/PRON/2 leaves/VERB/0`: form, tag and head, with `~` inside a word."""
    items = [[piece.split("/") for piece in item.split("~")] for item in analysis.split()]
    pieces = [(index, piece) for index, item in enumerate(items) for piece in item]
    ud = [
        {"id": id, "form": form, "lemma": form, "upos": upos, "head": int(head), "word": index}
        | {"deprel": "root" if head == "0" else "obl"}
        for id, (index, (form, upos, head)) in enumerate(pieces, 1)
    ]
    words = ["".join(piece[0] for piece in item) for item in items]
    return {
        "speaker": "CHI",
        "role": "Target_Child",
        "lang": "eng",
        "words": words,
        "ud": ud,
    } | keys


def fields(record, names):
    return " ".join(
        "/".join(str(word.get(name, "_")) for name in names.split()) for word in record["ud"]
    )


@pytest.fixture
def fix(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fix(rules, *records):
        Path("r.csv").write_bytes(rules if isinstance(rules, bytes) else rules.encode())
        return run("fix-tags", "r.csv", stdin=list(records))

    return fix


def test_only_the_verb_changes_and_each_rule_is_reported(fix):
    record = tagged("he/PRON/2 leaves/VERB/0 leaves/NOUN/2", mor="stale", gra="stale", own=1)
    result = fix(CLEAN, record, record)
    fixed = result.records[0]
    assert fields(fixed, "lemma feats") == "he/_ leave/Person=3|Tense=Pres leaves/_"
    assert fixed["ud"][2] == record["ud"][2]
    assert fixed.keys() == record.keys() - {"mor", "gra"} | {"final"}
    assert result.err.splitlines() == [
        "fix-tags: r.csv:2: leaves (VERB): fired 2 times",
        "fix-tags: r.csv:3: café: never fired",
    ]


def test_other_records_pass_untouched(fix):
    records = [
        tagged("stays/VERB/0", mor="kept"),
        tagged("leaves/VERB/0", skip="old"),
        tagged("leaves/VERB/0", marks=[{"word": 0, "form": "c"}]),
        {"words": []},
        {"file": "f.cha", "error": "not UTF-8"},
    ]
    result = fix(CLEAN, *records)
    assert (result.status, result.records) == (0, records)


def test_unaligned_words_fail_their_record(fix):
    [record] = fix(CLEAN, tagged("a/X/0 b/X/1", words=["ab"])).records
    assert "put realign first" in record["error"]


@pytest.mark.parametrize(
    ("keys", "form", "lemma"),
    [
        ({}, "baba", "bottle"),
        ({}, "BABA", "bottle"),
        ({"speaker": "SIS", "role": "Sister"}, "baba", "sheep"),
        ({"speaker": "MOT"}, "baba", "any"),
        ({"speaker": "MOT"}, "Baba", "Granny"),
        ({"speaker": "MOT", "lang": "tur"}, "baba", "father"),
        ({"lang": "tur"}, "baba", "daddy"),
    ],
)
def test_the_rule_with_most_conditions_wins_in_any_order(fix, keys, form, lemma):
    rows = "baba,,,,any baba,chi,,,bottle baba,Sister,,,sheep baba,,TUR,,father Baba,,,x,Granny"
    rows = [*rows.split(), "baba,*CHI:,tur,no,daddy"]
    for order in (rows, rows[::-1]):
        rules = "\n".join(["form,speaker,lang,match_case,new_lemma", *order])
        assert fields(fix(rules, tagged(f"{form}/NOUN/0", **keys)).records[0], "lemma") == lemma


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("VERB,", "VERB/_/_/Own=1|Fixed=Yes"),
        ("PROPN,", "PROPN/_/Number=Plur/Own=1|Fixed=Yes"),
        (",_", "NOUN/NNS/_/Confidence=0.4|Own=1|Fixed=Yes"),
    ],
)
def test_what_a_change_makes_stale_is_dropped(fix, change, expected):
    record = tagged("it’s/NOUN/0")
    misc = "Confidence=0.4|FromMor=Yes|MorMarks=Ger|Own=1"
    record["ud"][0] |= {"xpos": "NNS", "feats": "Number=Plur", "misc": misc}
    [fixed] = fix(f"form,new_tag,new_feats\nit's,{change}", record).records
    assert fields(fixed, "upos xpos feats misc") == expected


@pytest.mark.parametrize(
    ("rule", "analysis", "expected"),
    [
        ("whatcha,what cha,PRON PRON", "whatcha/X/2 doing/VERB/0", "what/3 cha/3 doing/0"),
        ("whatcha,what~cha,PRON~PRON", "oh/X/2 whatcha/X/0", "oh/2 what/0 cha/2"),
        ("whatcha,what + cha,PRON + PRON", "wha/X/3~tcha/X/1 do/VERB/0", "what/3 cha/1 do/0"),
        ("lemme,lem me,VERB PRON", "ok/X/0 lemme/X/1 see/X/2", "ok/0 lem/1 me/2 see/2"),
        ("dunno,du n no,AUX PART VERB", "I/X/3 dun/X/3~no/X/0", "I/4 du/4 n/4 no/0"),
        ("gonna,gonna,VERB", "Gon/VERB/0~na/PART/3 go/VERB/1", "Gonna/0 go/1"),
    ],
)
def test_splits(fix, rule, analysis, expected):
    [fixed] = fix(f"form,split,new_tag\n{rule}", tagged(analysis)).records
    assert fields(fixed, "form head") == expected
    assert len(fixed.get("mwt", [])) == (len(fixed["ud"]) > len(fixed["words"]))


@given(st.data(), st.lists(st.sampled_from(["whatcha", "Rose", "a"]), min_size=1, max_size=6))
def test_any_tree_stays_a_tree_and_a_second_run_changes_nothing(data, words):
    owners = [at for at in range(len(words)) for _ in range(data.draw(st.integers(1, 3)))]
    order = data.draw(st.permutations(range(1, len(owners) + 1)))
    heads = {id: data.draw(st.sampled_from(order[:at] or [0])) for at, id in enumerate(order)}
    ud = [
        {"id": id, "form": words[at], "head": heads[id], "word": at}
        | {"deprel": "dep" if heads[id] else "root"}
        for id, at in enumerate(owners, 1)
    ]
    rules = read_rules(RELEASED)
    [once] = fix_tags([{"speaker": "CHI", "lang": "eng", "words": words, "ud": ud}], rules)
    assert repaired_tree(once["ud"]) == once["ud"]
    assert list(fix_tags([dict(once)], rules)) == [once]
    assert len(next(ud2mor([once]))["mor"].split()) == len(words) + 1


def test_the_released_rules_give_the_same_tiers():
    record = tagged("Rose/VERB/3 whatcha/INTJ/3 leaves/VERB/0")
    [fixed] = ud2mor(fix_tags([record], read_rules(RELEASED)))
    assert fixed["mor"] == "propn|Rose pron|what-Int-S1~pron|you-Prs-S2 verb|leave-Inf-S ."
    assert fixed["gra"] == "1|4|VOCATIVE 2|4|OBJ 3|4|NSUBJ 4|0|ROOT 5|4|PUNCT"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", " ; "),
        "Our form fixes,,,\n,,,\n" + CLEAN.replace("\nc", "\n\n,,,\n# later\nc"),
        CLEAN.replace("form,tag,new_lemma,new_feats", '"Word","POS",New Lemma,FEATURES,Notes'),
        CLEAN.replace("leaves,VERB", "Leaves\xa0,verb").replace("é", "e\u0301").replace("|", " | "),
        CLEAN.replace("\n", ",,\n").replace("feats,", "feats,note") + 'café,,coffee,,"a,\nb"\n',
        CLEAN * 2,
    ],
)
def test_rules_as_people_save_them(tmp_path, text):
    (tmp_path / "clean").write_bytes(CLEAN.encode())
    (tmp_path / "saved").write_bytes(text.encode())
    assert read_rules(tmp_path / "saved") == read_rules(tmp_path / "clean")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("", " no header row"),
        ("leaves,VERB,leave", " no header row"),
        ("morpipe rules 2,,\n" + CLEAN, "1: these are rules of version 2"),
        ("form,speakr,lemma", "1: unknown column 'speakr'; did you mean speaker?"),
        ("form,lemma,new_lemma", "1: two columns are both new_lemma"),
        ("form,lemma\na,b,c", "2: 'c' is in a column that has no name"),
        ('form,lemma,note\na,b,"c\nd,e,', '2: a quotation mark (") is never closed'),
        ("form,lemma\n\n,b", "3: the rule has no form"),
        ("form,tag,lemma\na,NOUN,", "2: the rule for 'a' changes nothing"),
        ("form,lemma\na b,c", "2: the form 'a b' has a space"),
        ("form,lemma\na,b c", "2: new_lemma has 2 values in 'b c', but a rule without split has 1"),
        ("form,lemma\na,b\nA,c", "3: line 2 has another correction for A"),
        ("form,new_tag\na,n:prop", "2: 'n:prop' is not a tag; the tags are ADJ ADP"),
        ("form,lang,lemma\na,Elvish,b", "2: 'Elvish' is not a language code"),
        ("form,speaker,lemma\na,CHI;MOT,b", "2: the speaker 'CHI;MOT' is not one code or role"),
        ("form,match_case,lemma\na,maybe,b", "2: match_case is 'maybe'; write yes or no"),
        ("form,feats\na,Plur", "2: 'Plur' is not a feature"),
        ("form,feats\na,number=plur", "2: the letter case of the feature 'number=plur' is wrong"),
        ("form,feats\na,Person=1|Person=2", "2: the feature Person is set twice"),
        ("form,new_deprel\na,SUBJ", "2: 'SUBJ' is not a relation"),
        ("form,new_deprel\na,ROOT", "2: a rule cannot move the root"),
        ("form,split\nab,a b", "2: a split needs new_tag"),
        (
            "form,split,new_tag\nab,a b,X",
            "2: new_tag has 1 value in 'X', but the split 'a b' has 2",
        ),
        ("form,split,new_tag\nab,a~,X X", "2: the split 'a~' has an empty piece"),
        ("form,lemma\na,#NAME?", "2: '#NAME?' is a spreadsheet's error"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_malformed_rule_is_named_before_any_output(fix, rules, message):
    result = fix(rules, tagged("a/X/0"))
    assert (result.status, result.out) == (3, "")
    assert result.err.startswith(f"fix-tags: r.csv:{message}")
    assert result.err.count("\n") == 1


def test_a_labs_own_column_and_an_empty_table_are_mentioned(fix):
    result = fix("form,lemma,checked by\n")
    assert result.status == 0
    assert "the column 'checked by' is ignored" in result.err
    assert "there are no rules" in result.err
