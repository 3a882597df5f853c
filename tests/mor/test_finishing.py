"""`ud` is finished where it enters, and `ud2mor` only spells it."""

from copy import deepcopy

import pytest

from morpipe import realign, ud2mor
from morpipe.finishing.finish import finish

HE_WANT = "he he PRON _ 2 nsubj; want want VERB Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
UNFINISHED = [
    (HE_WANT, "eng", {}),
    ("zum zu ADP _ 2 case; Bett Bett NOUN", "deu", {}),
    ("Ann Ann PROPN _ 3 nmod:poss; ~'s 's PART _ 1 case; cooking cooking NOUN", "eng", {}),
    ("a a DET _ 2 det; moo moo NOUN", "eng", {"marks": [{"word": 1, "form": "o"}]}),
    ("a a DET _ 0 root; b b NOUN _ 0 root", "", {}),
]


@pytest.mark.parametrize(("rows", "lang", "keys"), UNFINISHED)
def test_a_record_gives_the_same_tiers_finished_or_not(record, rows, lang, keys):
    old = record(rows, lang, **keys)
    [new] = realign([deepcopy(old)])
    assert new["final"]
    assert new["ud"] != old["ud"]
    spelled = [(made["mor"], made["gra"]) for made in ud2mor([old, new])]
    assert spelled[0] == spelled[1]
    assert "final" not in old
    again = deepcopy(new)
    finish(again)
    assert again["ud"] == new["ud"]


def test_an_edit_to_a_final_record_is_spelled_as_it_stands(record):
    [final] = realign([record(HE_WANT)])
    assert "Person" not in final["ud"][1]["feats"]
    final["ud"][1]["feats"] += "|Person=3"
    assert next(ud2mor([final]))["mor"].endswith("verb|want-Fin-Pres-S3 .")


def test_a_final_record_that_was_edited_out_of_shape_fails(record):
    [final] = realign([record(HE_WANT)])
    final["ud"][1] |= {"head": 1, "deprel": "dep"}
    assert "no word is the root" in next(ud2mor([final]))["error"]


def test_a_token_that_is_cut_keeps_its_spacing(run):
    rows = ["1 zum zu ADP _ _ 0 root _ SpaceAfter=No", "2 ! ! PUNCT _ _ 1 punct _ _"]
    records = run("conllu2ud", "--lang=de", stdin="\n".join(rows).replace(" ", "\t"))
    assert [word["form"] for word in records.records[0]["ud"]] == ["zu", "dem", "!"]
    assert "# text = zum!\n" in run("ud2conllu", stdin=records).out
