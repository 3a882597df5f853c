from pathlib import Path

import pytest

from morpipe.text.tokenizing.placeholders import key_of

C, U, END = "｟mrk_case_modifier_C｠", "｟mrk_begin_case_region_U｠", "｟mrk_end_case_region_U｠"
RELEASED = Path(__file__).parent.parent / "released"


@pytest.mark.parametrize(
    ("flags", "tokens", "text"),
    [
        ("", "(￭ a ￭) ￭, b ￭ c", "(a), bc"),
        ("", "no marks ,  here", "no marks , here"),
        ("--joiner @@", "lo@@ w @@!", "low!"),
        ("", "Go ▁( now ) ! ▁ x", "Go (now)! x"),
        ("", "▁Go !", "Go!"),
        ("--spacer-annotate", "Go !", "Go!"),
        ("-joiner_annotate", "a ▁ b", "a ▁ b"),
        ("", "a ▁b ￭!", "a ▁b!"),
        ("", "oslo￨C nato￭￨U s￨L (4k)￨C straße￨U ｟ab｠￨U", "Oslo NATOs (4K) STRAßE ｟ab｠"),
        ("", "a￨noun￨C b￨verb￨L", "A b"),
        ("", "a￨C b￨verb", "a b"),
        ("-case_feature", "a￨C b", "A b"),
        ("--lang tr", "iı￨U", "İI"),
        ("", f"{C} wi ￭ {C} fi {U} a￭ b ｟x｠ ￭, c {END} d", "WiFi AB ｟x｠, C d"),
        ("", f"a {C} ▁ b", "a B"),
        ("", "｟a％0020b￨c｠￭ ％00A0 ％zzzz ％d800", "｟a b￨c｠\xa0 ％zzzz ％d800"),
        ("", "a％000ab", "a％000ab"),
        ("--with-separators", "  a ,    b  ", " a,  b "),
        ("-mode aggressive -segment_case -bpe_model gone -nparallel 4", "a￭ b", "ab"),
        (
            "--restore-placeholders",
            "(￭ ｟u＃1：a％0020：b｠ ￭) ｟k｠ ｟v：c d｠",
            "(a ：b) ｟k｠ c d",
        ),
    ],
)
def test_text(line, flags, tokens, text):
    assert line(f"detok {flags}", tokens) == text


def test_a_key_keeps_its_number_and_its_joiners():
    assert key_of("￭｟b＃2：<b>｠￭") == "￭｟b＃2｠￭"


def test_a_translation_gets_its_values_from_the_source(run):
    record = {"text": "see ｟url＃1：a.org｠", "tokens": ["voir", "｟url＃1｠", "￭."]}
    assert run("detok", "--restore-placeholders", "--to", "text", stdin=[record]).out == (
        "voir a.org.\n"
    )


def test_records(run):
    records = [{"tokens": ["a", "￭!"]}, {"text": "b ￭!"}, {"tokens": ["c"], "error": "bad"}]
    assert run("detok", stdin=records).records == [
        {"tokens": ["a", "￭!"], "text": "a!"},
        {"text": "b!"},
        records[2],
    ]


GLUED = {"misc": "X=y|SpaceAfter=No"}


@pytest.mark.parametrize(
    ("words", "mwt", "text"),
    [
        ({"de": {}, "el": {}, "mar": GLUED, ".": {}}, [(1, 2, "del", {})], "del mar."),
        ({"do": {}, "n't": {}, "!": {}}, [(1, 2, "don't", GLUED)], "don't!"),
        ({"do": {}, "n't": GLUED, "!": {}}, [(1, 2, "don't", {})], "don't!"),
        ({"gon": {"word": 0}, "na": {"word": 0}, "go": {"word": 1}}, [], "gonna go"),
        ({}, [], ""),
    ],
)
def test_tagged_records(run, words, mwt, text):
    ud = [{"id": n, "form": form} | rest for n, (form, rest) in enumerate(words.items(), 1)]
    mwt = [{"first": a, "last": b, "form": form} | rest for a, b, form, rest in mwt]
    assert run("detok", "--to", "text", stdin=[{"words": [], "ud": ud, "mwt": mwt}]).out == (
        f"{text}\n"
    )


def test_released_lossless_tokens_still_read(run):
    expected = " iPad\t4K  İz 𐐀𐐨𐐀\r\nGo!\n注：￭ ｟mrk_case_modifier_C｠ ｟a b％｠ NATO\n"
    assert run("detok", RELEASED / "lossless.tok").out == expected
