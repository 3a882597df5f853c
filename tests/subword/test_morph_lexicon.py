import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.subword.learning.morph_lexicon import read_lexicon


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "lexicon").write_bytes(text.encode())
        return read_lexicon(tmp_path / "lexicon")

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "word\tword\nunkindly\tun+kind+ly\n",
        "Word,Segmentation\nword,word\nunkindly,un+kind+ly\n",
        "word,word,,\nunkindly,un,kind,ly\n",
        '\ufeffMy list;\r\n;\r\nWORD; SEGMENTATION\r\n"word";"word"\r\n\r\nunkindly;un + kind + ly',
        "sep=,\nId,Morphs,Word,Note\n1,word,word,x\nId,Morphs,Word,Note\n2,un+kind+ly,unkindly",
        "Word,Prefix,Root,Suffix\nword,,word,\nunkindly,un,kind,ly\n",
        "word  word\nunkindly un + kind + ly \n",
        "word\tword\nunkindly un+kind+ly\nword\tword\n",
        ",word,word\r,unkindly,un+kind+ly\r",
    ],
)
def test_layouts(read, text):
    lexicon = read(text)
    assert {e.word: e.cuts for e in lexicon.entries.values()} == {"word": (), "unkindly": (2, 6)}
    assert lexicon.unusable == []


@pytest.mark.parametrize("text", ["doing\tdo+ing\tdo", "root,word,morphs\ndo,doing,do+ing"])
def test_a_root_may_be_named(read, text):
    assert read(text).entries["doing"].root == (0, 2)


def test_words_and_morphs_are_normalized_alike(read):
    assert read("\u095bमीनदार\tज\u093cमीन+दार").entries["ज\u093cमीनदार"].cuts == (5,)


def test_unusable_rows_are_counted_and_the_first_few_named(read, capsys):
    rows = ["cats,cat+s", "went,go+ed", "cats,ca+ts", "ice age,ice+age", "dog,", '"a,b', "a" * 1001]
    lexicon = read("\n".join([*rows, "dogs,dog+s"]))
    assert list(lexicon.entries) == ["cats", "dogs"]
    lexicon.report_unusable()
    assert [line.split("/lexicon")[-1] for line in capsys.readouterr().err.splitlines()] == [
        ":2: 'go+ed' does not spell 'went'",
        ":3: an earlier row cuts 'cats' otherwise",
        ":4: 'ice age' is not one word",
        ": left out 6 rows and kept 2 words",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Word,Segmentation\n", "no usable row: it is empty"),
        ("cat\ndog\n", "lexicon:1: the lexicon has no usable row: 'cat' has no morphs"),
        pytest.param("a," * 60_000, "lexicon:1: the row is over 100,000", id="long"),
    ],
)
def test_what_is_no_lexicon_is_refused(read, text, message):
    with pytest.raises(MorpipeError, match=message):
        read(text)
