"""Every writer says the same of a word."""

import csv

import pytest

COLUMNS = ("gra_index", "form", "lemma", "upos", "feats", "head", "deprel")


@pytest.mark.parametrize(
    ("rows", "keys", "tags"),
    [
        ("a a DET _ 2 det; moo moo NOUN", {"marks": [{"word": 1, "form": "o"}]}, "DET X"),
        ("fly fly VERB", {"marks": [{"word": 0, "hint": "n"}]}, "NOUN"),
        ("pato pato NOUN", {"marks": [{"word": 0, "langs": ["spa"]}]}, "X"),
        ("zum zu ADP _ 2 case; Bett Bett NOUN", {"lang": "German"}, "ADP DET NOUN"),
        ("好 好 ADJ; 吗 吗 NOUN _ 1 dep", {"lang": "cmn"}, "ADJ PART"),
        ("a a ? Case=<PAD>; ‡ x NOUN _ 1 punct", {}, "X PUNCT"),
    ],
)
def test_the_table_and_conllu_agree(run, record, rows, keys, tags):
    given = [record(rows, **keys)]
    table = list(csv.DictReader(run("ud2table", stdin=given).out.splitlines()))
    lines = [line.split("\t") for line in run("ud2conllu", stdin=given).out.splitlines()]
    words = [line[:4] + line[5:8] for line in lines if line[0].isdecimal()]
    assert words == [[row[name] or "_" for name in COLUMNS] for row in table]
    assert " ".join(row["upos"] for row in table) == tags

    [direct] = run("ud2mor", stdin=given).records
    assert direct["mor"].replace("~", " ").split()[:-1] == [row["mor"] for row in table]
    back = run("conllu2ud", stdin=run("ud2conllu", stdin=given))
    [again] = run("ud2mor", stdin=back).records
    assert (again["mor"], again["gra"]) == (direct["mor"], direct["gra"])
