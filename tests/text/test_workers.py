import os
import signal
from multiprocessing import Pipe

import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.text.workers import serve, workers


def test_answers_come_in_the_order_of_the_jobs():
    with workers(2, abs) as deal:
        assert (deal([(-1,), (-2,)]), deal([(-3,)])) == ([1, 2], [3])


def test_a_worker_that_dies_is_reported():
    with workers(1, os._exit) as deal, pytest.raises(MorpipeError, match="died"):
        deal([(1,)])


def test_a_worker_ends_when_its_parent_has_gone(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    ours, theirs = Pipe()
    ours.send(("job",))
    ours.close()
    done = []
    serve(theirs, done.append)
    assert done == ["job"]
