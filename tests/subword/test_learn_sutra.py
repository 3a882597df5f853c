from pathlib import Path

import pytest

from morpipe.subword.learning.morph_lexicon import read_lexicon, tenth_of

RELEASED = Path(__file__).parents[1] / "released"
LINE = "दर्\u200dया शेतामध्ये, विद्यालयापासून किताबें।\n"


@pytest.fixture
def learn(run, files):
    return lambda *options: run("learn-sutra", "--lexicon", "lexicon.tsv", "text", *options)


@pytest.mark.parametrize("options", ["", "--block", "--bottleneck", "--tok-case-feature --block"])
def test_tokenize_needs_only_the_codes_and_detok_undoes_it(run, files, learn, options):
    assert learn("--merges", 30, "--save-bpe", "codes", *options.split()).status == 0
    (files / "lexicon.tsv").unlink()
    tokens = run("tokenize", "--joiner-annotate", "--bpe-model", "codes", stdin=LINE)
    assert tokens.out.startswith("द￭ र्\u200dया शे￭ ता￭ मध्ये ￭,")
    assert run("detok", stdin=tokens).out == LINE


def test_the_codes_name_their_settings(learn):
    result = learn("--size", 60, "--gamma-start", 2.5, "--gamma-end", 1)
    assert result.out.startswith(
        "#version: sutra-1\n[settings]\nunits aksharas-2\nmode suffix\ncase sensitive\n"
        "entries 60\ngamma-start 2.5\ngamma-end 1\n[merges]\n"
    )
    assert result.err == (
        "learn-sutra: the lexicon covers 98.8% of the running words"
        " and 98.5% of the distinct ones\n"
    )


def test_every_lexicon_is_read_and_the_first_counts(run, files, learn):
    (files / "more").write_text("नदीला\tन+दीला\nघराला\tघ+राला\n", encoding="utf-8")
    assert "covers 100.0%" in learn("--lexicon", "more", "--block", "-o", "codes").err
    assert run("tokenize", "-b", "codes", stdin="नदीला घराला").out == "न दीला घरा ला\n"


def test_without_a_lexicon_morphs_are_found_in_the_text(run, files):
    result = run("learn-sutra", "--block", "text", "-o", "codes")
    assert "the morphs of 66 words were found" in result.err
    assert run("tokenize", "-b", "codes", stdin="शहरापासून").out == "शहरा पासून\n"
    assert "without --lexicon" in run("learn-sutra", "--hold-out", "text").err


def test_rare_aksharas_leave_their_entries_to_merges(run):
    common = " ".join(a + b + c for a in "कखग" for b in "चछज" for c in "टठड") + "\n"
    rare = " ".join(letter + "ौ" for letter in "तथदधनपफबभम")
    codes = run("learn-sutra", "--size", 20, stdin=common * 5 + rare).out
    assert len(codes.partition("[merges]\n")[2].splitlines()[:-1]) == 20 - 9


def test_it_says_when_the_text_runs_out(learn):
    assert "the text ran out after" in learn().err


def test_unknown_words_go_to_an_outside_segmenter_and_come_back(run, files, learn):
    assert learn("--list-unknown").out == "नदीला\n"
    (files / "outside").write_text("नदीला,न,दीला\n", encoding="utf-8")
    result = learn("--segmentations", "outside", "--no-segmenter", "--block", "-o", "codes")
    assert "with the segmentations, it covers 100.0%" in result.err
    assert run("tokenize", "--bpe-model", "codes", stdin="नदीला").out == "न दीला\n"


def test_held_out_words_are_unknown(learn, lexicon):
    held_out = {entry.word for entry in lexicon if tenth_of(entry.word) == 0}
    assert held_out
    assert set(learn("--hold-out", "--list-unknown").out.split()) == held_out | {"नदीला"}


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--gamma-start=-1", 2, "not a number from 0 up"),
        ("--gamma-end nan", 2, "not a number from 0 up"),
        ("--gamma-end x", 2, "invalid float value"),
        ("--block --gamma-end 1", 2, "no merge to penalize"),
        ("--size 90 --merges 9", 2, "not allowed with"),
        ("--list-unknown --save-bpe codes", 2, "learns no codes"),
        ("--size 5", 3, "give a larger --size"),
        ("--save-bpe lexicon.tsv", 2, "is also an input"),
    ],
)
def test_refusals(learn, options, status, message):
    result = learn(*options.split())
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_empty_input_gives_codes_without_merges(run, files):
    result = run("learn-sutra", "--lexicon", "lexicon.tsv")
    assert result.status == 0
    assert result.out.endswith("[merges]\n[end]\n")
    assert "ran out after 0 merges" in result.err


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("bpe-0.2.codes", "शे ता मध्ये विद्याल या पासून घ रा ला"),
        ("bpe-v3.codes", "शे ता म ध्ये विद्यालया पा सू न घरा ला"),
        ("sutra-1.codes", "शे ता मध्ये विद्याल या पासून घ रा ला"),
        ("sutra-1-aksharas-2.codes", "शे ता मध्ये विद्याल या पासून घ रा ला"),
        ("sutra-1-block.codes", "शे ता मध्ये विद्यालया पासून घरा ला"),
    ],
)
def test_released_codes_cut_as_they_did(run, name, tokens):
    result = run("tokenize", "--bpe-model", RELEASED / name, stdin="शेतामध्ये विद्यालयापासून घराला")
    assert result.out == f"{tokens}\n"


def test_the_released_lexicon_reads_as_it_did():
    lexicon = read_lexicon(RELEASED / "lexicon.tsv")
    assert (len(lexicon.entries), lexicon.unusable) == (16, [])
    assert lexicon.entries["घरामध्ये"].cuts == (3,)
