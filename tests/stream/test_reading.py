import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.stream import reading
from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import as_records, read_blocks, read_input, read_records


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "in"

    def saved(data):
        path.write_bytes(data)
        return [path]

    return saved


@given(lines=st.lists(st.text("ab\r\u2028\x85é猫\ufeff")), size=st.integers(1, 9))
def test_lines_are_the_same_however_they_arrive(saved, lines, size):
    paths = saved("".join(f"{line}\n" for line in lines).encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "_READ_BYTES", size)
        assert [line for block in read_blocks(paths, exact=True) for line in block.lines] == lines


def test_a_bom_crlf_and_blank_lines_change_no_record(saved):
    paths = saved(b'\xef\xbb\xbf{"text":"a","mine":[1]}\r\n\r\n{"text":"b"}')
    assert list(read_records(paths)) == [{"text": "a", "mine": [1]}, {"text": "b"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text":', "broken record"),
        (b"[1]", "Expected `object`"),
        (b'{"words":[1]}', r"\$.words\[0\]"),
        (b'{"ud":[{"id":1,"form":"a","word":-1}]}', r"\$.ud\[0\].word"),
        (b"@UTF8", "put chat-extract first"),
        (b"caf\xe9", "not UTF-8.*iconv"),
        pytest.param(b"[" * 5000, "broken record", id="deep"),
        pytest.param(b"a" * (reading.MAX_LINE_BYTES + 100_000), "over 16 MB", id="long"),
    ],
)
def test_a_bad_line_is_named(saved, line, cause):
    with pytest.raises(MorpipeError, match=f"in:2: .*{cause}"):
        list(read_records(saved(b"{}\n" + line + b"\n")))


@pytest.mark.parametrize(
    ("first", "form"),
    [
        (b'{"words":[]}', "jsonl"),
        (b'{"file":"f.cha","error":"empty"}', "jsonl"),
        (b'{"other":1}', "text"),
        (b"{a}", "text"),
        (b"12", "text"),
        (b"", "text"),
    ],
)
def test_the_first_line_tells_the_form(saved, first, form):
    assert read_input(saved(first))[0] == form


def test_a_broken_first_record_is_text_only_on_request(saved):
    with pytest.raises(MorpipeError, match="--from text"):
        read_input(saved(b'{"text'))
    [record] = as_records(*read_input(saved(b'{"text'), "text"))
    assert (record["line"], record["text"]) == (1, '{"text')


@pytest.mark.parametrize("name", ["f.jsonl.gz", "F.JSONL.GZ"])
def test_one_gzipped_file_is_read(tmp_path, name):
    (path := tmp_path / name).write_bytes(gzip.compress(b'{"text":"a"}\r\n') * 2)
    assert list(read_records(path)) == list(read_records(str(path))) == [{"text": "a"}] * 2


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("f.gz", b"plain", "not a whole gzip file"),
        ("f.gz", gzip.compress(b"a\n" * 99)[:-9], "not a whole gzip file"),
        ("f.gz", gzip.compress(b"")[:10] + b"\xff" * 20, "not a whole gzip file"),
        ("f.txt", gzip.compress(b"a\n"), "gzipped; unpack it"),
    ],
    ids=["plain", "cut", "damaged", "misnamed"],
)
def test_bad_gzip_is_named(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(MorpipeError, match=f"{name}: {cause}"):
        list(read_blocks(tmp_path / name))
