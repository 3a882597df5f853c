"""Properties of the tokenizer, over arbitrary text and options."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.text.cache import Cache
from morpipe.text.counting import count_tokens
from morpipe.text.detokenizer import Detokenizer
from morpipe.text.line_tokenizer import LineTokenizer
from morpipe.text.token_pipeline import TokenPipeline
from morpipe.text.token_settings import MODES, TokenSettings

TRAPS = [
    *'aablowerAABLW12   \t\r\n\x00\x85\xa0\u2028\ufeff.,-_(%@{"',
    *"￭▁￨％＃：｟｠İıßẞǅΣςſ\u212a𐐀𐐨东ーकिता्\u0301\u0345\u200c\u200d",
    *("low", "％0041", "％d801", "￨C", "</w>", "｟p｠", "｟mrk_case_modifier_C｠", "｟a b：c｠"),
]
PIECES = st.sampled_from(TRAPS)
TEXTS = st.lists(PIECES | PIECES | st.characters(codec="utf-8"), max_size=12).map("".join)
LINES = st.lists(TEXTS, min_size=4, max_size=4)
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
@given(data=st.data(), lines=LINES)
def test_lossless_tokens_give_back_the_line(codes, mode, data, lines):
    options = TokenSettings(lossless=True, **data.draw(option_sets(mode, codes)))
    tokenizer, detokenizer = (
        LineTokenizer(options),
        Detokenizer(TokenSettings(joiner=options.joiner)),
    )
    for text in lines:
        printed = tokenizer.line(text).decode()
        assert not {"\n", "\r", "\ufeff"} & set(printed)
        assert detokenizer.join(detokenizer.split(printed)) == text
        assert detokenizer.join(tokenizer.tokens(text)) == text


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=60)
@given(data=st.data(), lines=LINES, lossless=st.booleans())
def test_the_shortcuts_change_no_token(codes, mode, data, lines, lossless):
    options = TokenSettings(lossless=lossless, **data.draw(option_sets(mode, codes)))
    tokenizer, pipeline = LineTokenizer(options), TokenPipeline(options)
    for text in lines:
        assert tokenizer.tokens(text) == pipeline.tokens(text)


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


def test_a_cache_stays_within_its_size():
    cache = Cache(str.upper, size=200)
    for number in range(1000):
        assert cache[f"a{number}"] == f"A{number}"
        assert len(cache) < 15
