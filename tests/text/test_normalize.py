import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.text.normalizing import protecting
from morpipe.text.normalizing.normalize import normalize


@pytest.mark.parametrize(
    ("flags", "text", "normal"),
    [
        ("", "e\u0301 ﬁ", "é ﬁ"),
        ("--form nfd", "é", "e\u0301"),
        ("--form NFKC", "ﬁ ｟ﬁ：“a”｠", "fi ｟ﬁ：“a”｠"),
        ("--form None", "e\u0301", "e\u0301"),
        ("", "“it’s” «so» 1–2 a—b −3", '"it\'s" "so" 1-2 a-b -3'),
        ("", " a\t b\xa0c\u2028d\x85e\r ", "a b c d e"),
        ("", "so\xadft\u200b\x07 e\ufeff\u0301", "soft é"),
        ("", "\x1b[1;32mok\x1b[0m", "ok"),
        ("", "दर्\u200dया क्\u200cष", "दर्\u200dया क्\u200cष"),
        ("--keep quotes,dashes --keep spaces,controls", " “a”–\t\x07", " “a”–\t\x07"),
        ("", "25/12/2024 www.a.org", "25/12/2024 www.a.org"),
    ],
)
def test_characters(line, flags, text, normal):
    assert line(f"normalize {flags}", text) == normal


@pytest.mark.parametrize(
    "date",
    [
        *("25/3/2024", "03/25/2024", "25.03.2024", "25–03–2024", "2024/3/25", "2024.03.25"),
        *("25 March 2024", "25th of march, 2024", "Mar. 25, 2024", "25-MAR-2024"),
        *("2024年3月25日", "२५/०३/२०२४"),
    ],
)
def test_a_date_has_one_spelling(line, date):
    assert line("normalize --dates", f"On {date}.") == "On 2024-03-25."


@pytest.mark.parametrize(
    "text", ["31/02/2024", "25/3/24", "v1.2.2024", "10.1.2.2024", "a/25/3/2024/b", "25/3-2024"]
)
def test_what_is_no_date_stays(line, text):
    assert line("normalize --dates", text) == text


def test_an_ambiguous_date_needs_the_order(run, line):
    assert line("normalize --date-order dmy", "1/2/2024") == "2024-02-01"
    assert line("normalize --date-order MDY", "1/2/2024 13/2/2024") == "2024-01-02 2024-02-13"
    result = run("normalize", "--dates", stdin="2/2/2024\n“1/2/2024”\nend\n")
    assert (result.status, result.out) == (1, '2024-02-02\n"1/2/2024"\nend\n')
    assert "stdin:2: the date 1/2/2024 reads two ways; give --date-order" in result.err


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("(https://a.org/x_(y)?q=1–2#top).", "(｟url＃1：https://a.org/x_(y)?q=1–2#top｠)."),
        ("www.a.org, HTTP://u@b.org...", "｟url＃1：www.a.org｠, ｟url＃2：HTTP://u@b.org｠..."),
        ("“www.a.org/.x”!", '"｟url＃1：www.a.org/.x｠"!'),
        ("看www.a.org。", "看｟url＃1：www.a.org｠。"),
        ("'jo.o'neil+x@mail.a-b.org'.", "'｟email＃1：jo.o'neil+x@mail.a-b.org｠'."),
        ("#किताबें @jo_2! #1 C# a@b", "｟hashtag＃1：#किताबें｠ ｟mention＃1：@jo_2｠! #1 C# a@b"),
        ("｟mention＃1：@a｠ @b", "｟mention＃1：@a｠ ｟mention＃2：@b｠"),
    ],
)
def test_protection(line, text, normal):
    assert line("normalize --protect all", text) == normal


def test_own_patterns_come_first_and_their_values_come_back(line):
    text = "See #T 12｠％0041, #top"
    normal = line("normalize --protect hashtag --protect-pattern 't=#T [^,]+'", text)
    assert normal == "See ｟t＃1：#T 12％ff60％ff050041｠, ｟hashtag＃1：#top｠"
    assert line("detok --restore-placeholders", line("tokenize -j", normal)) == text


@pytest.mark.parametrize("form", ["NFC", "NFKD"])
def test_an_endless_run_of_marks_is_put_in_order(form):
    text = "a" + "\u0301\u0323\u0f73\uff9e" * 400 + "\u093e\u0301\u0323"
    [record] = normalize([{"text": text}], form=form)
    assert record["text"] == unicodedata.normalize(form, text)


def test_a_pattern_that_never_ends_is_stopped(run, monkeypatch):
    monkeypatch.setattr(protecting, "PATIENCE_SECONDS", 0.02)
    result = run("normalize", "--protect-pattern", "x=(a|aa)+$", stdin="a" * 60 + "!\n")
    assert result.status == 3
    assert "stdin:1: the pattern for x took over" in result.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--protect phone", "choose from url"),
        ("--keep case", "choose from quotes"),
        ("--protect-pattern a+", "KEY=REGEX"),
        ("--protect-pattern k=(", "no regular expression"),
        ("--protect-pattern a：b=c", "cannot be a key"),
    ],
)
def test_bad_options(run, flags, cause):
    result = run("normalize", *flags.split(), stdin="a\n")
    assert result.status == 2
    assert cause in result.err


def test_words_are_normalized_one_by_one_and_stale_keys_go(run):
    words = ["it’s", "\u200b", "a\xa8b"]
    changed = {"main": "it’s .", "words": words, "text": " ".join(words), "mor": "x", "tokens": []}
    same, skipped = {"words": ["a"], "mor": "x"}, {"text": "’", "skip": "no"}
    normal = ["it's", "\u200b", "a\xa8b"]
    assert run("normalize", "--form", "NFKC", stdin=[changed, same, skipped]).records == [
        {"main": "it’s .", "words": normal, "text": " ".join(normal)},
        same,
        skipped,
    ]


PIECES = st.sampled_from([*" \t\n\xa0’–｟｠e\u0301\u200b@#.", "www.", "25/3/2024"])


@given(st.lists(st.lists(PIECES | st.characters(codec="utf-8")).map("".join), max_size=4))
def test_normalizing_keeps_the_words_apart_and_settles_at_once(words):
    [record] = normalize([{"words": words, "text": "".join(words) + "!"}])
    assert len(record["words"]) == len(words)
    assert all(normal or not word for word, normal in zip(words, record["words"], strict=True))
    assert list(normalize([dict(record)])) == [record]


@pytest.mark.parametrize(
    "given", ["id=T-\\d+", ["id=T-\\d+"], [("id", "T-\\d+")], {"id": "T-\\d+"}]
)
def test_the_function_takes_options_as_the_command_does(given):
    [record] = normalize(
        [{"text": "“T-1” @jo"}], keep="quotes", protect="all", protect_pattern=given
    )
    assert record["text"] == "“｟id＃1：T-1｠” ｟mention＃1：@jo｠"
