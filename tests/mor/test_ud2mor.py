from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.mor.analysis import analysis_of
from morpipe.mor.mor2ud import mor2ud
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.terminators import CHAT_TERMINATORS

PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
DUCKS = f"""she she PRON Case=Nom|Number=Sing|Person=3|PronType=Prs 4 nsubj
    did do AUX {PAST} 4 aux; ~n't not PART Polarity=Neg 4 advmod
    feed feed VERB VerbForm=Inf 0 root
    Ann Ann PROPN Number=Sing 7 nmod:poss; ~'s 's PART _ 5 case
    ducks duck NOUN Number=Plur 4 obj"""
STOP = {"form": ".", "upos": "PUNCT", "end": True}


def test_command(run, record):
    given = record(DUCKS, end="+..?", mine=[1])
    given["ud"].append(STOP | {"id": 8, "head": 7, "deprel": "dep"})
    result = run("ud2mor", stdin=[given])
    assert (result.status, result.err) == (0, "")
    assert result.records == [
        given
        | {
            "mor": "pron|she-Prs-Nom-S3 aux|do-Fin-Ind-Past-S3-irr~part|not verb|feed-Inf-S "
            "propn|Ann~part|s noun|duck-Plur-Acc +..?",
            "gra": "1|4|NSUBJ 2|4|AUX 3|4|ADVMOD 4|0|ROOT 5|7|NMOD-POSS 6|5|CASE 7|4|OBJ 8|4|PUNCT",
        }
    ]


def test_records_with_nothing_to_spell_pass(run):
    records = [{"words": ["a"], "skip": "fra"}, {"file": "f.cha", "error": "unreadable"}]
    result = run("ud2mor", stdin=[*records, {"words": [], "mor": "x|stale ."}])
    assert (result.records, result.err) == ([*records, {"words": []}], "")
    assert run("ud2mor") == (0, b"", "")


def test_commas_and_markers_go_by_the_main_tier(tiers):
    rows = "Mommy Mommy PROPN _ 3 vocative; , , PUNCT _ 1 punct; go go VERB _ 0 root"
    assert tiers(rows, words=["Mommy", "‡", "go"])[0] == "propn|Mommy beg|beg verb|go-Inf-S"
    assert tiers("„ x NOUN; , y VERB _ 1 obj")[0] == "end|end cm|cm"
    assert tiers("a; ~b b X _ 1 dep", words=[","]) == ("cm|cm", "1|0|ROOT 2|1|PUNCT")


def test_pieces_need_not_spell_their_word(tiers):
    rows = "Zor Zor PROPN; ~is be AUX _ 1 cop; here here ADV _ 1 advmod"
    assert tiers(rows, words=["Zorblat's", "here"])[0] == "propn|Zor~aux|be-Inf-S adv|here"


@pytest.mark.parametrize(
    ("arcs", "gra"),
    [
        ("0 root; 0 root; 2 <PAD>", "1|0|ROOT 2|1|DEP 3|2|DEP 4|1|PUNCT"),
        ("0 nsubj; 0 root; 2 iob", "1|2|NSUBJ 2|0|ROOT 3|2|IOBJ 4|2|PUNCT"),
        ("2 root; 0 obj; 9 acl:relcl", "1|2|DEP 2|0|ROOT 3|2|ACL-RELCL 4|2|PUNCT"),
        ("1 ROOT; 1 _; -1 obl:à", "1|0|ROOT 2|1|DEP 3|1|OBL 4|1|PUNCT"),
    ],
)
def test_a_parsers_slips_are_mended(tiers, arcs, gra):
    assert tiers(";".join(f"a a X _ {arc}" for arc in arcs.split(";")))[1] == gra


def test_a_terminator_that_is_the_root_hands_over(record):
    given = record("a a X _ 3 dep; b b X _ 3 obj")
    given["ud"].append(STOP | {"id": 3, "head": 0, "deprel": "root"})
    assert next(ud2mor([given]))["gra"] == "1|0|ROOT 2|1|OBJ 3|1|PUNCT"


@pytest.mark.parametrize(
    ("rows", "keys", "cause"),
    [
        ("a a X _ 2 dep; b b X _ 1 dep", {}, "no word is the root"),
        ("a; b b X _ 3 dep; c c X _ 2 dep", {}, "in a circle through 'b'"),
        ("a", {"ud": []}, "no `ud`; put a tagger"),
        ("a", {"ud": [{"id": 1, "form": "a"}]}, "not aligned with `words`; put realign first"),
        ("a", {"ud": [{"id": 2, "form": "a", "word": 0}]}, "ids in `ud` are not"),
        ("a", {"words": ["a", "b"], "ud": [{"id": 1, "form": "a", "word": 0}]}, "not aligned"),
        ("a", {"end": ";"}, "';' is not a terminator"),
        ("a", {"marks": [{"word": 1, "form": "o"}]}, "`marks` names word 1"),
    ],
)
def test_a_record_that_cannot_be_spelled_is_named(run, record, rows, keys, cause):
    result = run("ud2mor", stdin=[record(rows, mor="x|stale .", **keys), record("b")])
    failed, good = result.records
    assert cause in failed["error"]
    assert "mor" not in failed
    assert (result.status, result.err) == (0, f"ud2mor: f.cha:7: {failed['error']}\n")
    assert good["mor"] == "x|b ."


@pytest.mark.parametrize(
    ("word", "mark", "item"),
    [
        ("moo", {"form": "o"}, "on|moo"),
        ("tick_tock", {"form": "o"}, "on|ticktock"),
        ("k", {"form": "ls"}, "n:let|k-Plur"),
        ("blick", {"form": "z", "label": "nv"}, "unk|blick-nv"),
        ("blicking", {"form": "retired"}, "unk|blicking"),
        ("blick", {"form": "c", "hint": "n"}, "noun|blick"),
    ],
)
def test_special_forms(tiers, word, mark, item):
    rows = "say say VERB; x y NOUN Number=Plur 1 obj; ~'s 's PART _ 2 case"
    mor, gra = tiers(rows, words=["say", word], marks=[mark | {"word": 1}])
    assert (mor, gra) == (f"verb|say-Inf-S {item}", "1|0|ROOT 2|1|DEP 3|1|PUNCT")


def test_a_special_form_after_a_contraction_is_found_by_position(tiers):
    rows = "it it PRON _ 3 nsubj; ~'s be AUX _ 3 cop; moo moo NOUN"
    assert tiers(rows, marks=[{"word": 1, "form": "o"}])[0].endswith("aux|be-Inf-S on|moo")


def test_the_parse_of_only_special_forms_is_ignored(tiers):
    marks = [{"word": 0, "form": "b"}, {"word": 2, "langs": []}]
    mor, gra = tiers("ba ba X _ 3 det; , , X _ 3 obj; pato", marks=marks)
    assert (mor, gra) == ("bab|ba cm|cm L2|xxx", "1|0|ROOT 2|1|PUNCT 3|1|DEP 4|1|PUNCT")


def test_a_switched_word_is_spelled_only_if_its_own_model_tagged_it(record):
    rows = "see see VERB; chevaux cheval NOUN Number=Plur 1 obj"
    given = record(rows, marks=[{"word": 1, "langs": ["fra"]}])
    given["ud"][1]["lang"] = "fra"
    (made,) = ud2mor([given])
    assert (made["mor"], made["gra"]) == ("verb|see-Inf-S L2|xxx .", "1|0|ROOT 2|1|OBJ 3|1|PUNCT")
    given["ud"][1]["misc"] = "Switched=Yes"
    assert next(ud2mor([given]))["mor"] == "verb|see-Inf-S noun|cheval-Plur-Acc-Apm ."


@pytest.mark.parametrize(
    ("hint", "item"),
    [("n", "noun|fly"), ("n:prop", "propn|fly"), ("co:voc", "intj|fly"), ("zz", "verb|fly-Inf-S")],
)
def test_hints(tiers, hint, item):
    assert tiers("fly fly VERB VerbForm=Inf", marks=[{"word": 0, "hint": hint}])[0] == item


@pytest.mark.parametrize(
    ("rows", "item"),
    [
        ("l' le DET _ 2 det; ~eau eau NOUN", "det|le-Def$noun|eau"),
        ("ne in ADP _ 3 case; ~ll' il X _ 3 det; ~acqua acqua X", "adp|in$x|il$x|acqua"),
        ("ב ב ADP _ 2 case; ~בית בית NOUN; ~ו הוא X _ 2 nmod", "adp|ב$noun|בית~x|הוא"),
        ("de de ADP; ~l el DET _ 1 det", "adp|de~det|el-Def"),
        ("that that DET _ 2 nsubj; ~'s be AUX", "det|that-Def~aux|be-Inf-S"),
        ("do do AUX; ~n't not PART _ 1 advmod", "aux|do-Inf-S~part|not"),
    ],
)
def test_preclitics(run, record, rows, item):
    given = [record(rows, lang="und")]
    assert run("ud2mor", "--preclitics", stdin=given).records[0]["mor"] == f"{item} ."
    assert run("ud2mor", stdin=given).records[0]["mor"] == f"{item.replace('$', '~')} ."


def test_words_that_a_rule_cuts_or_joins_are_numbered_anew(record):
    rows = "l'eau eau NOUN; aujourd' x X _ 3 dep; ~hui x X _ 1 advmod"
    _, words, chunks = analysis_of(record(rows, "fra"))
    assert [(word["id"], word["head"]) for word in words] == [(1, 2), (2, 0), (3, 2)]
    assert chunks == ["det|le-Masc-Def-Art-Sing", "noun|eau", "adv|aujourdhui"]


JUNK = st.text("ab'’ \t\n\0|~-+.?$#&@%=<(“,_0é", max_size=4)
FORMS = st.sampled_from(
    [",", "‡", "'s", "boiling", "l'eau", "du", "dammelo", "cavallo", "oma's", "dell'oro", "てる"]
)
TAGS = st.sampled_from(["NOUN", "VERB", "PRON", "DET", "ADJ", "ADP", "PART", "PUNCT", "X"])
FEATS = st.builds("{}={}".format, st.sampled_from(["Number", "Person", "Case", "Gender"]), JUNK)
MISC = st.builds("{}{}".format, st.sampled_from(["MorPos=", "MorMarks=", "FromMor=Yes|"]), JUNK)
MARKS = st.fixed_dictionaries(
    {},
    optional={"form": JUNK, "label": JUNK, "hint": st.just("v"), "langs": st.just(["spa"])},
)
WORDS = st.fixed_dictionaries(
    {"form": FORMS | JUNK, "starts": st.booleans(), "head": st.integers(0, 7)},
    optional={
        "lemma": JUNK,
        "upos": TAGS | JUNK,
        "feats": FEATS,
        "deprel": st.sampled_from(["root", "obj", "case", "nmod:poss"]) | JUNK,
        "misc": MISC,
        "mark": MARKS,
    },
)


@st.composite
def junk_records(draw):
    made = {"words": [], "marks": [], "ud": draw(st.lists(WORDS, min_size=1, max_size=5))}
    for number, word in enumerate(made["ud"], 1):
        if word.pop("starts") or number == 1:
            made["words"].append(word["form"])
        word |= {"id": number, "word": len(made["words"]) - 1}
        if "mark" in word:
            made["marks"].append(word.pop("mark") | {"word": word["word"]})
    draw(st.sampled_from(made["ud"]))["head"] = 0
    made["lang"] = draw(st.sampled_from(["eng", "fra", "ita", "nld", "heb", "jpn", "spa"]))
    return made | {"end": draw(st.sampled_from(CHAT_TERMINATORS))}


@settings(max_examples=300)
@given(junk_records())
def test_any_analysis_gives_valid_tiers_or_an_error(assert_valid, given):
    (made,) = ud2mor([deepcopy(given)])
    assert made["ud"] == given["ud"]
    if "error" in made:
        assert "circle" in made["error"]
        assert "mor" not in made
    else:
        assert_valid(made)


@given(junk_records())
def test_tiers_that_are_read_back_keep_their_tree(given):
    (made,) = ud2mor([given])
    old = {"old_mor": made.get("mor", ""), "old_gra": made.get("gra", "")}
    (again,) = ud2mor(mor2ud([{"words": made["words"], "end": made["end"], **old}]))
    if "error" not in again:
        assert again["gra"] == made["gra"]


@pytest.mark.parametrize(
    ("lang", "rows", "mor"),
    [
        ("zho", "吧 吧 NOUN", "noun|吧"),
        ("fra", "au au ADP", "adp|au"),
        ("eng", "went go VERB Tense=Past", "verb|go-Inf-Past-S-irr"),
        (
            "eng",
            "Ann Ann PROPN _ 3 nmod:poss; ~'s 's PART _ 1 case; cooking cooking NOUN",
            "propn|Ann~part|s noun|cooking-Ger",
        ),
    ],
)
def test_rules_add_to_a_correction_but_never_undo_it(record, lang, rows, mor):
    given = record(rows, lang)
    given["ud"][-1]["misc"] = "Fixed=Yes"
    assert next(ud2mor([given]))["mor"] == f"{mor} ."


def test_no_rule_undoes_a_hint(tiers):
    rows = "Ann Ann PROPN _ 3 nmod:poss; ~'s 's PART _ 1 case; cooking cooking NOUN"
    assert tiers(rows, marks=[{"word": 1, "hint": "n"}])[0] == "propn|Ann~part|s noun|cooking-Ger"


def test_a_wordless_record_has_no_chunks():
    assert analysis_of({"words": []}).chunks == []
