import random
import re

import pytest

from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.fast_tag import fast_tag
from morpipe.ud.tree import repaired_tree


def english(text, **more):
    return {"lang": "eng", "words": text.split(), "end": "."} | more


def column(ud, key):
    return [word.get(key) for word in ud]


def test_an_english_utterance(run):
    [record] = run("fast-tag", stdin=[english("she doesn't want the cookies", note=7)]).records
    ud = record["ud"]
    assert column(ud, "id") == [1, 2, 3, 4, 5, 6, 7]
    assert column(ud, "form") == ["she", "does", "n't", "want", "the", "cookies", "."]
    assert column(ud, "lemma") == ["she", "do", "not", "want", "the", "cookie", "."]
    assert column(ud, "upos") == ["PRON", "AUX", "PART", "VERB", "DET", "NOUN", "PUNCT"]
    assert column(ud, "head") == [4, 4, 4, 0, 6, 4, 4]
    assert column(ud, "deprel") == ["nsubj", "aux", "advmod", "root", "det", "obj", "punct"]
    assert column(ud, "word") == [0, 1, 1, 2, 3, 4, None]
    assert (ud[5]["feats"], ud[6]["end"]) == ("Number=Plur", True)
    assert record["mwt"] == [{"first": 2, "last": 3, "form": "doesn't"}]
    assert re.fullmatch("fast-tag eng [0-9a-f]{8}", record["model"])
    assert record["note"] == 7


def test_words_that_training_never_saw(analyse):
    ud = analyse(english("Zorblat's wugs blicked the tovies"))
    assert column(ud, "form")[:2] == ["Zorblat", "'s"]
    assert column(ud, "lemma")[2:4] == ["wug", "blick"]


def test_empty_input(run):
    assert run("fast-tag") == (0, b"", "")


def test_any_words_get_a_tree_that_is_the_same_in_any_batch():
    pool = ["the", "dog's", "go", "and", ",", ".", "'", "n't", "İ's", "小狗", "_", "ﬁ’s", "x" * 200]
    chance = random.Random(0)
    lines = [" ".join(chance.choices(pool, k=size)) for size in [*range(1, 16), 3, 3, 3, 1000]]

    def tag(some):
        return list(fast_tag(map(english, some), cache=False, confidence=True))

    together = tag(lines)
    assert all(repaired_tree(record["ud"]) == record["ud"] for record in together)
    assert tag(lines[-2::-3]) == together[-2::-3]


@pytest.mark.parametrize(("hint", "upos"), [("n", "NOUN"), ("v", "VERB"), ("n:prop", "PROPN")])
def test_a_hint_decides_the_part_of_speech(analyse, hint, upos):
    assert analyse(english("fly", marks=[{"word": 0, "hint": hint}]))[0]["upos"] == upos


def test_a_hint_is_about_the_host_of_a_contraction(analyse):
    ud = analyse(english("bo's here", marks=[{"word": 0, "hint": "n:prop"}]))
    assert column(ud, "upos")[:2] == ["PROPN", "AUX"]


def test_an_unknown_hint_changes_nothing(analyse):
    assert analyse(english("a fly", marks=[{"word": 1, "hint": "zz"}])) == analyse(english("a fly"))


@pytest.mark.parametrize(("form", "pos"), [("l", "n:let"), ("i", "co")])
def test_the_record_says_of_a_special_form_what_its_tier_will(analyse, form, pos):
    word = analyse(english("I see a dog", marks=[{"word": 2, "form": form}]))[2]
    assert (word["upos"], word["misc"]) == ("X", f"MorPos={pos}")


@pytest.mark.parametrize("mark", [{"form": "c"}, {"langs": ["spa"]}])
def test_special_and_foreign_words_are_not_split(analyse, mark):
    ud = analyse(english("I wanna", marks=[{"word": 1} | mark]))
    assert column(ud, "form") == ["I", "wanna", "."]


def test_confidence_is_lower_for_nonsense(analyse):
    ud = analyse(english("the ball , zib florp"), "--confidence")
    pattern = r"Confidence=([01]\.\d\d)\|ParseConfidence=([01]\.\d\d)"
    for chances in zip(*(re.fullmatch(pattern, w["misc"]).groups() for w in ud[:-1]), strict=True):
        assert float(chances[0]) > 0.9 > float(min(chances[3:]))
    assert not any(column(analyse(english("the ball")), "misc"))


def test_each_record_goes_to_the_model_of_its_language(run, french):
    records = [{"lang": lang, "words": ["oh"], "line": 4} for lang in ("fra", "eng", "deu")]
    result = run("fast-tag", "--model", french, stdin=records)
    assert [record.get("model", "")[9:12] for record in result.records] == ["fra", "eng", ""]
    assert "4: fast-tag has no model of deu; give --model a file from learn-tagger" in result.err


def test_a_bundled_model_serves_its_utterances_and_its_switches():
    switch = english("my lapins", marks=[{"word": 1, "langs": ["fra"]}])
    mixed, french = fast_tag([switch, {"lang": "fr", "words": ["oh"]}], tag_switches=True)
    assert (mixed["ud"][1]["lemma"], mixed["ud"][1]["lang"]) == ("lapin", "fra")
    assert french["model"].startswith("fast-tag fra")


def test_one_model_needs_no_list():
    [record] = fast_tag([english("hi")], model=bundled_model("eng"))
    assert column(record["ud"], "upos") == ["INTJ", "PUNCT"]


def test_a_device_that_cannot_help_is_not_offered_or_used(run):
    result = run("fast-tag", "--device=cuda:1", stdin=[english("hi")])
    assert (result.status, result.data) == run("fast-tag", stdin=[english("hi")])[:2]
    assert result.err.endswith("no use for cuda:1, so the CPU is used for eng\n")
    assert "--device" not in run("fast-tag", "--help").out


def test_a_model_that_would_not_be_used_is_refused(run, french, tmp_path):
    result = run("fast-tag", "--model", french, "--lang=en")
    assert result.status == 2
    assert "is a model of fra, but --lang is eng" in result.err
    (twin := tmp_path / "twin").write_bytes(french.read_bytes())
    assert "are both models of fra" in run("fast-tag", "--model", french, "--model", twin).err


def test_an_unknown_device_is_bad_usage(run):
    assert run("fast-tag", "--device=abacus", stdin=[english("hi")]).status == 2


def test_irregular_forms(analyse):
    ud = analyse(english("we fed the geese and they swam"))
    assert column(ud, "lemma") == ["we", "feed", "the", "goose", "and", "they", "swim", "."]
