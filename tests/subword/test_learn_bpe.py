import subprocess
import sys

import pytest

TEXT = "low low, lower Lower\n"


def test_the_default_is_version_0_2_of_words_between_spaces(run):
    result = run("learn-bpe", "--size", 3, stdin=TEXT)
    assert result == (0, b"#version: 0.2\nl o\ne r</w>\nlo w\n", "")


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ("-bpe_mode suffix", "v3;false;true;false;<w>;</w>\no w\n"),
        ("-bpe_mode both -bpe_BOT_marker ^ -bpe_EOT_marker $", "v3;true;true;false;^;$\no w\n"),
        ("-bpe_mode none", "v3;false;false;false;<w>;</w>\no w\n"),
        ("-tok_case_feature true", "v3;false;true;true;<w>;</w>\nl o\n"),
        ("--bpe-case-insensitive", "v3;false;true;true;<w>;</w>\nl o\n"),
        ("-tok_mode aggressive", "#version: 0.2\nl o\n"),
        ("--ties subword-nmt", "#version: 0.2\no w\n"),
    ],
)
def test_options_and_headers(run, options, codes):
    assert run("learn-bpe", "-size", 1, *options.split(), stdin=TEXT).out == codes


def test_the_command_line_of_subword_learn(run, files):
    ours = run("learn-bpe", "--tok-mode", "conservative", "--size", 9, "text").data
    assert run("learn-bpe", "-i", "text", "-o", "a", "--", "bpe", "--symbols", 9).out == ""
    run("learn-bpe", "--mode", "conservative", "-s", 9, "-save_bpe", "b", "text")
    assert (files / "a").read_bytes() == (files / "b").read_bytes() == ours


def test_records_and_protected_sequences(run):
    records = [
        {"text": "ab ｟zz｠ ｟zz｠"},
        {"words": ["ab"]},
        {"text": "cd cd", "skip": "why not"},
    ]
    assert run("learn-bpe", stdin=records).out == "#version: 0.2\na b</w>\n"


def test_it_says_when_the_text_runs_out(run):
    result = run("learn-bpe", "--min-frequency", 3, stdin="ab ab ab cd cd")
    assert (result.status, result.out) == (0, "#version: 0.2\na b</w>\n")
    assert "ran out after 1 merge of 30,000" in result.err
    assert run("learn-bpe").out == "#version: 0.2\n"


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--size 0", 2, "not a whole number above 0"),
        ("--bpe-eot-marker a;b", 2, "without spaces or semicolons"),
        ("--save-bpe nowhere/codes", 2, "no such folder"),
        ("--save-bpe text text", 2, "text: is also an input"),
    ],
)
def test_refusals(run, files, options, status, message):
    result = run("learn-bpe", *options.split())
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_bpe_starts_without_numpy():
    script = "import sys, morpipe.commands.learn_bpe, morpipe.subword.splitter; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "torch"} & set(modules)
