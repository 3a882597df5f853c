"""The facts that every layer shares: languages, terminators, flags and stale keys."""

import pytest

from morpipe.stream.errors import UsageError
from morpipe.stream.languages import chosen_language, normal_language, short_code
from morpipe.stream.misc_flags import CONFIDENCE, FIXED, MOR_POS, PARSE_CONFIDENCE
from morpipe.stream.records import drop_stale
from morpipe.stream.terminators import CHAT_TERMINATORS


@pytest.mark.parametrize(
    ("names", "code", "short"),
    [
        ("en eng EN English en_US", "eng", "en"),
        ("de deu ger german de-AT", "deu", "de"),
        ("zh zho cmn Chinese Mandarin zh-hant", "zho", "zh"),
        ("yue Cantonese", "yue", "yue"),
    ],
)
def test_a_language_has_one_code(names, code, short):
    assert {chosen_language(name) for name in names.split()} == {code}
    assert short_code(code) == short


def test_only_an_option_must_be_a_language():
    assert (normal_language("Elvish"), normal_language("CMN", keep_variety=True)) == (
        "elvish",
        "cmn",
    )
    with pytest.raises(UsageError, match="not a language code"):
        chosen_language("Elvish")


def test_no_terminator_is_hidden_by_an_earlier_one():
    for at, end in enumerate(CHAT_TERMINATORS):
        assert not end.startswith(CHAT_TERMINATORS[:at])


def test_flags_leave_other_notes_and_each_other_alone():
    word = {"id": 1, "form": "a", "misc": "NotFixed=Yes|ParseConfidence=0.93"}
    assert (FIXED.of(word), CONFIDENCE.of(word), PARSE_CONFIDENCE.of(word)) == (False, None, 0.93)
    CONFIDENCE.put(word, 0.5)
    CONFIDENCE.put(word, 1 / 3)
    FIXED.put(word, False)
    assert word["misc"] == "NotFixed=Yes|ParseConfidence=0.93|Confidence=0.33"


def test_a_word_without_notes_has_no_misc():
    word = {"id": 1, "form": "a", "misc": "MorPos=on"}
    MOR_POS.put(word, "")
    assert word == {"id": 1, "form": "a"}


@pytest.mark.parametrize("value", ["high", "2", "nan", ""])
def test_a_chance_that_is_none_is_none(value):
    assert CONFIDENCE.of({"id": 1, "form": "a", "misc": f"Confidence={value}"}) is None


def test_a_key_takes_with_it_those_that_rest_on_it():
    record = dict.fromkeys(["words", "matches", "model", "ud", "mor", "gra", "mine"])
    drop_stale(record, "ud")
    assert list(record) == ["words", "matches", "model", "mine"]
    drop_stale(record)
    assert list(record) == ["words", "mine"]
