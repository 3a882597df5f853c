import os
from functools import partial

import pytest

from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import warn
from morpipe.stream.workers import workers


def test_results_come_in_order_up_to_an_error():
    with workers(2, chosen_language) as each:
        assert list(each(["German", "en", "fr", "it"])) == ["deu", "eng", "fra", "ita"]
        results = each(["es", "zz", "en"])
        assert next(results) == "spa"
        with pytest.raises(UsageError, match="'zz' is not a language code"):
            next(results)


def test_messages_reach_the_log_in_order_and_once(caplog):
    with workers(2, partial(warn, place="f")) as each:
        list(each(["a", "a", "c", "b"]))
    assert caplog.messages == ["f: a", "f: c", "f: b"]


def test_a_death_is_named():
    with pytest.raises(MorpipeError, match="a worker process died"), workers(1, os._exit) as each:
        list(each([1]))
