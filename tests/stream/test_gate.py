import os
from pathlib import Path

import pytest

from morpipe.stream.arguments import AnyPath, Paths
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import FileKind, writes
from morpipe.stream.reading import read_lines
from morpipe.stream.writing import drafting

LIST = FileKind("a list", rb"list\n", (".txt",))


@writes(output=LIST)
def make_list(*paths: Paths, lines=(), output: AnyPath, title: str = ""):
    with drafting(output) as file:
        file.write(b"list\n")
        for _, line in lines:
            file.write(line.encode())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old").write_bytes(b"list\nold")
    Path("thesis").write_bytes(b"Chapter 1")
    umask = os.umask(0o022)
    yield
    os.umask(umask)


@pytest.mark.parametrize("before", [None, b"", b"list\nold", b"\xef\xbb\xbflist\n"])
def test_a_new_file_an_empty_one_and_one_of_the_kind_are_written(before):
    if before is not None:
        Path("out").write_bytes(before)
    make_list(output="out", title="out")
    assert Path("out").read_bytes() == b"list\n"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("thesis", "exists, and is not a list"),
        ("new.PDF", "a list is not a .pdf file; end the name in .txt"),
        (".", "is a folder"),
        ("absent/out", "no such folder"),
    ],
)
def test_anything_else_is_refused(output, cause):
    with pytest.raises(UsageError, match=cause):
        make_list(output=output)
    assert {path.name: path.stat().st_size for path in Path().iterdir()} == {"old": 8, "thesis": 9}


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_by_any_name(link):
    link("old", "other")
    with pytest.raises(UsageError, match="other: is also an input"):
        make_list(["thesis", Path("old")], output="other")


def test_an_input_that_is_opened_later_is_known_too():
    with pytest.raises(UsageError, match="is also an input"):
        make_list(lines=read_lines("old"), output="old")
    assert Path("old").read_bytes() == b"list\nold"


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
@pytest.mark.parametrize("output", ["new", "old"])
def test_an_output_is_no_more_readable_than_its_inputs(mode, output):
    Path("thesis").chmod(mode)
    make_list(lines=read_lines("thesis"), output=output)
    assert Path(output).stat().st_mode & 0o777 == mode
