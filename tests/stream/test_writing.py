import os

import pytest

from morpipe.stream.errors import MorpipeError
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
