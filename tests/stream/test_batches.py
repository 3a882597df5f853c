from itertools import count
from threading import Event

import pytest

from morpipe.stream.batches import batches


def test_a_batch_ends_at_its_weight():
    assert list(batches(["ab", "c", "defg", "h"], 3, len)) == [["ab", "c"], ["defg"], ["h"]]
    assert list(batches([], 3)) == []


def test_a_batch_ends_when_the_input_goes_idle():
    answered = Event()

    def conversation():
        yield 1
        answered.wait()
        yield 2

    stream = batches(conversation(), 100)
    assert next(stream) == [1]
    answered.set()
    assert list(stream) == [[2]]


def test_nothing_is_read_ahead_of_a_full_batch():
    numbers = count()
    stream = batches(numbers, 2)
    assert next(stream) == [0, 1]
    stream.close()
    assert next(numbers) == 2


def test_an_error_comes_after_the_items_before_it():
    stream = batches((1 // n for n in (1, 0)), 100)
    assert next(stream) == [1]
    with pytest.raises(ZeroDivisionError):
        next(stream)
