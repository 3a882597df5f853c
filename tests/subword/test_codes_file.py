import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.subword.boundary_guesser import BoundaryGuesser
from morpipe.subword.codes import UNMARKED, EdgeMarkers, MergeCodes
from morpipe.subword.codes_file import format_codes, read_codes
from morpipe.subword.splitter import SubwordSplitter


@pytest.fixture
def read(tmp_path):
    def read_text(text, **flags):
        (tmp_path / "codes").write_bytes(text.encode())
        return read_codes(tmp_path / "codes", **flags)

    return read_text


@pytest.mark.parametrize(
    ("text", "word", "pieces"),
    [
        ("l o\nlo w\n", "lows", "low s"),
        ("l o\nlo w\n", "low", "low"),
        ("#version: 0.1\nw </w>\no w</w>\n", "low", "l ow"),
        ("#version: 0.2\nl o\nlo w</w>\n", "lows", "lo w s"),
        ("#version: 0.2\nl o\nlo w</w>\n", "low", "low"),
        ("l o 55\nlo w</w> 9\n", "low", "low"),
        ("v3;true;false;true;^;$\n^ l\n^l o\n", "LoLo", "Lo L o"),
        ("true;false;true\n<w> l\n<w>l o\n", "LoLo", "Lo L o"),
        ("false;true;false;x\no </w>\nl o</w>\n", "lolo", "l o lo"),
        ("#version: 0.2\n# Generated with some tool\n# a\n", "#ab", "#a b"),
        ("\ufeff#version: 0.2\r\n\r\nl  o \r\nlo\tw</w>", "low", "low"),
        ("a \u2028\na\u2028 \xa0\n", "a\u2028\xa0b", "a\u2028\xa0 b"),
        ("a b\nb c\na b\n", "abc", "ab c"),
        ("#version: 0.2\n", "ab", "a b"),
        ("#version: 0.2\rl o\rlo w</w>\r", "low", "low"),
        ("l o\rlo w\r", "lows", "low s"),
        ("1 2\n12 3\n4 5\n", "1234", "123 4"),
    ],
)
def test_formats(read, text, word, pieces):
    assert SubwordSplitter(read(text)).split(word) == pieces.split(" ")


def test_flags_count_only_where_the_header_is_silent(read):
    flags = {"markers": EdgeMarkers("both", "^", "$", glued=False), "case_insensitive": True}
    assert read("a b", **flags) == MergeCodes(
        [("a", "b")], EdgeMarkers("both", "^", "$", False), True
    )
    assert read("v3;false;false;false;<w>;</w>", **flags) == MergeCodes([], UNMARKED)
    assert read("true;false;false", **flags) == MergeCodes(
        [], EdgeMarkers("prefix", "^", "$", False)
    )
    assert read("#version: 0.2", **flags).markers == EdgeMarkers()


@pytest.mark.parametrize(
    "codes",
    [
        MergeCodes([("#", "a"), ("\t", "b</w>")]),
        MergeCodes([("^", "a")], EdgeMarkers("both", "^", "$", False), True),
        MergeCodes([("[merges]", "क")], units="aksharas", notes={"gamma-start": "4"}),
        MergeCodes(
            [], UNMARKED, True, "aksharas", BoundaryGuesser({"a|": -3}, {"ab": (), "abc": (1, 2)})
        ),
        MergeCodes([], units="aksharas", segmenter=BoundaryGuesser(), roots={"abcd": (0, 2)}),
    ],
)
def test_what_is_written_is_read_back(read, codes):
    assert read(format_codes(codes)) == codes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "codes: the codes file is empty"),
        ("a b\nabc\n", "codes:2: 'abc' is not a merge"),
        ("a b c\n", "codes:1: 'a b c' is not a merge"),
        ("the 512\nof 300\n, 2\n", "codes: this is a list of tokens and numbers"),
        ("的 5\n是 3\n了 2\n", "a list of tokens and numbers"),
        ("<unk>\t0\n▁the\t-3.25\ns\t-3.5\n", "a list of tokens and numbers"),
        ("undo\tun+do\nkind\tkind\n", "codes: this is a lexicon"),
        ("#version: 0.2\nĠ t\nh e\n", "merges are of bytes"),
        ('{\n"format": "morpipe-tokenizer"', "as --tokenizer"),
        ("#version: 0.3\n", "codes:1: codes of version '0.3' are unknown"),
        ("v3;yes;true;false;<w>;</w>\n", "codes:1: broken header"),
        ("#version: sutra-1\n[merges]\na b\n", r"codes:3: the codes stop short of \[end\]"),
        ("#version: sutra-1\na b\n[end]", "codes:2: 'a b' is in no section"),
        ("#version: sutra-1\n[settings]\nmode both\n[end]", "`mode both` is unknown"),
        ("#version: sutra-1\n[roots]\nab 1\n[end]", "codes:3: 'ab 1' is not a row"),
        ("#version: sutra-1\n[weights]\nab x\n[end]", "codes:3: 'ab x' is not a row"),
    ],
)
def test_bad_codes_are_refused_with_the_cause(read, text, message):
    with pytest.raises(MorpipeError, match=message):
        read(text)
