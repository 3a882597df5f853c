import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.text.tokenizing.pieces import read_vocabulary


def test_the_threshold(tmp_path):
    (path := tmp_path / "vocabulary").write_bytes("\ufefflow￭ 9\r\n\r\ns\t2\ner\n12 3 \n".encode())
    assert read_vocabulary(path) == {"low￭", "s", "er", "12"}
    assert read_vocabulary(path, 3) == {"low￭", "12"}
    with pytest.raises(MorpipeError, match="no token has a frequency of 10 or more"):
        read_vocabulary(path, 10)


def test_a_bad_line_is_named(tmp_path):
    (path := tmp_path / "vocabulary").write_text("a 1\nb many\n")
    with pytest.raises(MorpipeError, match="vocabulary:2: cannot read 'b many'"):
        read_vocabulary(path)
