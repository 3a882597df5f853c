import random

import pytest

import morpipe

UNIMORPH = (
    "walk\twalked\tV;PST\nwalk\thas walked\tV;PRF\nwalk\twalks\tV;PRS;3;SG\nwalk\twalk\tV;NFIN\n\n"
    "go\twent\tV;PST\nmake\tmaking\tV;V.PTCP;PRS\nmachen\tgemacht\tV.PTCP;PST\n"
    "करना\tकरता है\tV;PRS\nकरना\tकरने\tV;NFIN\nकरना\tकरो\tV;IMP\n"
)
LEXICON = (
    "gemacht\tge+mach+t\nmaking\tmak+ing\nwalk\twalk\nwalked\twalk+ed\nwalks\twalk+s\n"
    "करता\tकर+ता\nकरने\tकर+ने\nकरो\tकर+ो\n"
)


def treebank(*words):
    return "# text = x\n" + "".join("\t".join([*word.split(), *"_" * 7]) + "\n" for word in words)


def test_a_unimorph_table(run):
    assert run("learn-morphs", stdin=UNIMORPH).out == LEXICON


def test_a_table_as_a_spreadsheet_saves_it(run):
    saved = "\ufefflemma,form,features\r\n" + UNIMORPH.replace("\t", ",").replace("\n", "\r\n")
    assert run("learn-morphs", stdin=saved).out == LEXICON


def test_a_treebank_with_its_multi_word_tokens(run):
    words = (
        "1 Dogs dog",
        "2-3 घरात _",
        "2 घरा घर",
        "3 त त",
        "4-5 du _",
        "4 de de",
        "5 le le",
        "6 . .",
    )
    assert run("learn-morphs", stdin=treebank(*words)).out == "Dogs\tDog+s\nघरात\tघरा+त\n"


def test_an_affix_of_too_few_lemmas_is_not_trusted(run):
    lemmas = [f"{a}{b}n" for a in "bcdfghjklmp" for b in "aeiouywrlzs"]
    table = "".join(f"{lemma}\t{lemma}s\tN;PL\n" for lemma in lemmas) + "child\tchildren\tN;PL\n"
    lexicon = run("learn-morphs", stdin=table).out
    assert "ban+s" in lexicon
    assert "child" not in lexicon


def test_a_broken_row_is_named(run):
    result = run("learn-morphs", stdin=treebank("1 a a", "2 b b") + "3 c c\n")
    assert (result.status, result.out) == (3, "")
    assert "stdin:4: CoNLL-U has 10 columns" in result.err


def test_raw_text_needs_no_supervision_and_leaves_the_host_alone(capsys):
    stems = ["walk", "jump", "talk", "play", "climb", "paint", "cook", "look", "kick", "help"]
    text = " ".join(stem + ending for stem in stems for ending in ("", "ed", "ing", "s"))
    state = random.getstate()
    lexicon = morpipe.learn_morphs([{"text": text}])
    assert {"climbing\tclimb+ing", "painted\tpaint+ed", "walk\twalk"} <= set(lexicon.splitlines())
    assert (random.getstate(), capsys.readouterr().out) == (state, "")


@pytest.mark.parametrize("table", [UNIMORPH, treebank("1 Dogs dog", "2 bark bark")])
def test_a_table_is_no_lexicon_until_it_is_made_one(run, tmp_path, table):
    (tmp_path / "table").write_text(table, encoding="utf-8")
    result = run("learn-sutra", "--lexicon", tmp_path / "table", stdin="walked")
    assert (result.status, result.out) == (3, "")
    assert "make a lexicon of it with learn-morphs" in result.err
    run("learn-morphs", tmp_path / "table", "-o", tmp_path / "lexicon")
    result = run("learn-sutra", "--lexicon", tmp_path / "lexicon", stdin="walked")
    assert (result.status, "left out" in result.err) == (0, False)


def test_a_lexicon_with_parts_of_speech_is_still_a_lexicon(run, tmp_path):
    (tmp_path / "lexicon").write_text("cat\tcat\tN\ndog\tdog\tN\ncats\tcat+s\tN\n")
    assert (
        "covers 100.0%" in run("learn-sutra", "--lexicon", tmp_path / "lexicon", stdin="cats").err
    )


def test_rows_that_cannot_be_read_are_counted(run):
    result = run("learn-morphs", "--from", "unimorph", stdin="walk\twalked\nwalks\n")
    assert result.out == "walked\twalk+ed\n"
    assert "stdin:2: left out 1 row" in result.err
