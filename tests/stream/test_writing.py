import io
import os
import sys

import pytest

from morpipe.stream.errors import MorpipeError, WriteError
from morpipe.stream.writing import replace_file, write_records


def test_a_device_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    replace_file(pipe, b"data")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"data", True)
    os.close(reader)


def test_a_record_that_is_no_json_is_named():
    with pytest.raises(MorpipeError, match="f:1: the record cannot be written"):
        write_records([{"file": "f", "line": 1, "mine": object()}])


def test_a_notebook_gets_text(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    write_records([{"text": "é"}])
    assert sys.stdout.getvalue() == '{"text":"é"}\n'


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "f.cha").write_bytes(b"old")
    return path


def test_a_file_keeps_its_attributes_but_not_its_time(old):
    try:
        os.setxattr(old, "user.xdg.tags", b"checked")
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")
    old.chmod(0o440)
    os.utime(old, (0, 0))
    replace_file(old, b"new")
    assert (old.read_bytes(), os.getxattr(old, "user.xdg.tags")) == (b"new", b"checked")
    assert (old.stat().st_mode & 0o777, old.stat().st_mtime > 0) == (0o440, True)


def test_the_last_check_comes_after_the_writing_and_can_refuse(old):
    def refuse():
        assert sorted(path.read_bytes() for path in old.parent.iterdir()) == [b"new", b"old"]
        raise MorpipeError("changed")

    with pytest.raises(MorpipeError, match="changed"):
        replace_file(old, b"new", last_check=refuse)
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


def test_a_link_to_itself_is_named_and_left(tmp_path):
    (link := tmp_path / "loop").symlink_to("loop")
    with pytest.raises(WriteError, match="loop: cannot be written: Too many levels"):
        replace_file(link, b"new")
    assert link.is_symlink()
