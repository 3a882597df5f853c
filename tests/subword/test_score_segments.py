import json

import pytest


@pytest.fixture
def score(run, files):
    run("learn-bpe", "--size", 5, "text", "-o", "bpe")
    run("learn-sutra", "--lexicon", "lexicon.tsv", "--block", "text", "-o", "sutra")
    return lambda *options: run("score-segments", "--lexicon", "lexicon.tsv", *options)


def test_json(score):
    report = json.loads(score("bpe", "sutra", "--to=json", "--text", "text").out)
    bpe, sutra = report["results"]
    assert (sutra["codes"], sutra["f1"], sutra["exact_match"]) == ("sutra", 1, 1)
    assert sutra["fertility"] == pytest.approx(1.8)
    assert bpe["f1"] < 0.6
    assert bpe["text_fertility"] > sutra["text_fertility"]
    assert (bpe["settings"]["merges"], sutra["settings"]["block"]) == (5, True)
    assert (report["settings"]["words"], report["settings"]["recall_ceiling"]) == (65, 1)


def test_the_table_names_its_settings(score):
    lines = score("bpe", "sutra", "--seed", 7, "--hold-out").out.splitlines()
    assert lines[0].split()[:5] == ["codes", "precision", "recall", "f1", "exact_match"]
    assert lines[2].split()[:5] == ["sutra", "1.000", "1.000", "1.000", "1.000"]
    assert len({len(line) for line in lines[:3]}) == 1
    assert lines[4].startswith("bpe: merges=5 units=characters mode=suffix")
    assert lines[6].startswith("lexicon=lexicon.tsv hold_out=yes words=")
    assert "words=65" not in lines[6]
    assert " seed=7 " in lines[6]


def test_refusals(score, files):
    assert score().status == 2
    assert "text:1: " in score("text").err
    (files / "lexicon.tsv").write_text("cats\tcat+s\n")
    assert "no word is held out" in score("bpe", "--hold-out").err
