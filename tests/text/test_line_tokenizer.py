"""Properties of the tokenizer, over arbitrary text and options."""

from collections import Counter
from dataclasses import replace
from string import ascii_letters
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morpipe.text.tokenize as stage
from morpipe.text.tokenizing import line_tokenizer, printed_words, splitting
from morpipe.text.tokenizing.counting import count_tokens
from morpipe.text.tokenizing.detokenizer import Detokenizer
from morpipe.text.tokenizing.line_tokenizer import LineTokenizer
from morpipe.text.tokenizing.token_pipeline import TokenPipeline
from morpipe.text.tokenizing.token_settings import MODES, TokenSettings

MARKS = [
    {"joiner_annotate": True},
    {"joiner_annotate": True, "joiner_new": True},
    {"joiner_annotate": True, "joiner": "@@"},
    {"spacer_annotate": True},
    {"spacer_annotate": True, "spacer_new": True},
]
CASES = [{}, {"case_feature": True}, {"case_markup": True}]
CASES += [{"case_markup": True, "soft_case_regions": True}]
SWITCHES = ["segment_case", "segment_numbers", "segment_alphabet_change"]
SWITCHES += ["preserve_placeholders", "preserve_segmented_tokens"]


@st.composite
def option_sets(draw, mode, codes):
    options = {"mode": mode} | draw(st.sampled_from(MARKS))
    options |= draw(st.sampled_from(CASES[:2] if mode in ("space", "none") else CASES))
    options |= dict.fromkeys(draw(st.sets(st.sampled_from(SWITCHES), max_size=2)), True)
    subwords = [{}, {"bpe_model": codes}, {"bpe_model": codes, "bpe_dropout": 0.3}]
    return options | draw(st.sampled_from(subwords))


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=150)
@given(data=st.data())
def test_lossless_tokens_give_back_the_line(codes, mode, awkward_text, data):
    lines = data.draw(st.lists(awkward_text, min_size=4, max_size=4))
    options = TokenSettings(lossless=True, **data.draw(option_sets(mode, codes)))
    tokenizer, detokenizer = (
        LineTokenizer(options),
        Detokenizer(TokenSettings(joiner=options.joiner)),
    )
    for text in lines:
        printed = tokenizer.lines([text])[0].decode()
        assert not {"\n", "\r", "\ufeff"} & set(printed)
        assert detokenizer.join(detokenizer.split(printed)) == text
        assert detokenizer.join(tokenizer.tokens(text)) == text


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=60)
@given(data=st.data(), lossless=st.booleans())
def test_the_shortcuts_change_no_token(codes, mode, awkward_text, data, lossless):
    lines = data.draw(st.lists(awkward_text, min_size=4, max_size=4))
    options = TokenSettings(lossless=lossless, **data.draw(option_sets(mode, codes)))
    options = replace(options, bpe_dropout=0)
    expected = list(map(TokenPipeline(options).tokens, lines))
    assert list(map(LineTokenizer(options).tokens, lines)) == expected
    for threshold in "_LONG_LINE", "_BULK_BYTES":
        with patch.object(line_tokenizer, threshold, 0):
            assert LineTokenizer(options).token_lists(lines) == expected


@pytest.mark.parametrize("mode", MODES[:4])
@settings(max_examples=25)
@given(data=st.data())
def test_lossless_tokens_of_ordinary_text_are_the_usual_ones(codes, mode, data):
    text = "The lower EU rate, 3.5%, isn't for me ｟tag：a b｠: किताबें पढ़ो। 东京"
    options = data.draw(option_sets(mode, codes))
    usual = LineTokenizer(TokenSettings(**options)).tokens(text)
    assert LineTokenizer(TokenSettings(lossless=True, **options)).tokens(text) == usual


@pytest.mark.parametrize("flags", ["", "--spacer-annotate -m space", "-c -b CODES", "-m none"])
def test_the_commands_give_back_every_byte(run, codes, flags):
    text = (
        '\ufeff iPad\t4K  İz ￭ ％0041 \r\n\n \nGo!\n{"text": "x"}\n｟mrk_case_modifier_C｠ a ｟b\n'
    )
    argv = [codes if flag == "CODES" else flag for flag in flags.split()]
    for data in (text, text[text.index("{") :]):
        tokens = run("tokenize", "--lossless", "--from", "text", *argv, stdin=data)
        assert run("detok", stdin=tokens) == (0, data.encode(), "")


@pytest.mark.parametrize(
    ("flags", "text", "tokens"),
    [
        ("", "a\tb  c ", "a ￭％0009￭ b ￭％0020 c ￭％0020"),
        ("", "注：", "注 ￭％ff1a"),
        ("-c", "iPad McDo 4K İz", "i％0050ad￨L mc％0044o￨M 4k￨C ％0130z￨C"),
        ("-c", "a𐐀", "a％d801％dc00￨L"),
        ("--spacer-annotate", "Go!", "▁Go !"),
        ("-m none", "a b  c", "a b％0020％0020c"),
    ],
)
def test_what_the_escapes_look_like(line, flags, text, tokens):
    assert line(f"tokenize --lossless {flags}", text) == tokens


@pytest.mark.parametrize("mode", MODES[:4])
@settings(max_examples=40)
@given(words=st.lists(st.sampled_from(["Low", "er", " ", " ", ",", "2", "｟a b｠", "कि", "\n"])))
def test_counts_are_those_of_the_tokens(mode, words):
    lines = "".join(words).split("\n")
    options = TokenSettings(mode=mode, case_feature=True, segment_case=True)
    tokens = [token for text in lines for token in TokenPipeline(options).tokens(text)]
    expected = Counter(token[:-2] for token in tokens if "｟" not in token)
    assert count_tokens(lines, options) == expected


def test_counting_normalizes_first():
    assert count_tokens(["a b", "b"], TokenSettings(normalize_cmd="tr a b")) == {"b": 3}


@pytest.mark.parametrize("bulk_bytes", [0, 1000])
def test_forgetting_words_changes_no_token(monkeypatch, bulk_bytes):
    monkeypatch.setattr(line_tokenizer, "_BULK_BYTES", bulk_bytes)
    monkeypatch.setattr(line_tokenizer, "_WORD_BYTES", 2000)
    for name, limit in ("_MOST_WORDS", 9), ("_TABLE_BITS", 4), ("_BYTES_AT_ONCE", 8):
        monkeypatch.setattr(printed_words, name, limit)
    tokenizer = LineTokenizer(TokenSettings(joiner_annotate=True))
    for number in range(100):
        word = f"{'a' * number}{number}"
        assert tokenizer.lines([f"{word}!", "", "b"]) == [f"{word} ￭!".encode(), b"", b"b"]


def test_a_big_input_gives_the_tokens_of_its_lines(run, codes):
    lines = [f"low{a}{b}er ({b}{a}aba), किता{a}ब" for a in ascii_letters for b in ascii_letters]
    pipeline = TokenPipeline(TokenSettings(joiner_annotate=True, bpe_model=codes))
    result = run("tokenize", "-j", "-b", codes, stdin="\n".join(lines))
    assert result.out.splitlines() == [" ".join(pipeline.tokens(line)) for line in lines]


@pytest.mark.parametrize("flags", ["", "--to jsonl", "--nparallel 2"])
def test_a_word_too_long_to_cut_is_refused_with_its_place(run, codes, flags):
    text = f"ok\n{'a' * (splitting.MAX_AT_ONCE + 1)}\n"
    result = run("tokenize", "--lossless", "-b", codes, *flags.split(), stdin=text)
    assert result.status == 3
    assert "stdin:2: over 1,000,000 characters" in result.err


def test_a_long_line_of_words_comes_back(run, codes, monkeypatch):
    monkeypatch.setattr(splitting, "MAX_AT_ONCE", 100)
    monkeypatch.setattr(line_tokenizer, "_LONG_LINE", 100)
    text = "lower  than ｟a b｠ the lowest, " * 1000 + "\n"
    assert run("detok", stdin=run("tokenize", "--lossless", "-b", codes, stdin=text)).out == text


@pytest.mark.parametrize("flags", ["", "--to jsonl"])
def test_no_line_is_written_that_detok_would_refuse(run, monkeypatch, flags):
    monkeypatch.setattr(stage, "MAX_LINE_BYTES", 30_000)
    result = run("tokenize", "--lossless", *flags.split(), stdin="a\t" * 6000)
    assert (result.status, result.out) == (3, "")
    assert "stdin:1: the line's tokens would take over" in result.err
