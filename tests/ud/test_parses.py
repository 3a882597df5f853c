import pytest

from morpipe.finishing.finish import finish_shut
from morpipe.ud.parses import Parses, UtteranceColumns, WordColumns

END = {"id": 0, "form": ".", "head": 0, "deprel": "punct", "end": True}


@pytest.fixture
def parses():
    """`go home .`, `go away .` and `go .`"""
    rows = ("go", 1, 0, "root"), ("home", 2, 1, "obj"), ("away", 2, 1, "iob"), ("go", 1, 0, "root")
    distinct = [dict(zip(("form", "id", "head", "deprel"), row, strict=True)) for row in rows]
    places = [0, 0, 1, 1, 2], [1, 2, 1, 2, 1], [0, 1, 0, 1, 0], [0, 1, 0, 1, 0]
    wholes = UtteranceColumns([slice(0, 2), slice(2, 4), slice(4, 5)], [1] * 3, [END] * 3)
    return Parses(distinct, WordColumns([0, 1, 0, 2, 3], *places), wholes)


def forms(parses):
    return [" ".join(word["form"] for word in words) for words in parses]


def test_an_opened_utterance_has_words_of_its_own(parses):
    parses[0][0]["form"] = "run"
    assert parses.shut() == [1, 2]
    assert forms(parses) == ["run home .", "go away .", "go ."]
    assert parses[1][2] == END | {"id": 3, "head": 1}


@pytest.mark.parametrize("opened", [[], [1], [0, 1, 2]])
def test_a_rule_for_single_words_reaches_all(parses, opened):
    for at in opened:
        parses.open(at)
    for word, _, is_only in parses.each_word():
        word["form"] = word["form"].upper() if is_only else word["form"].title()
    assert forms(parses) == ["Go Home .", "Go Away .", "GO ."]


def test_only_what_a_rule_changes_is_opened(parses):
    asked = []

    def rule(at, words):
        asked.append(at)
        words[1]["form"] = words[1]["form"].replace("away", "off")

    parses.revise(lambda word: word["id"] == 2, rule)
    assert (sorted(asked), parses.shut()) == ([0, 1], [0, 2])
    assert forms(parses) == ["go home .", "go off .", "go ."]


@pytest.mark.parametrize(("lang", "shut"), [("tlh", [0, 2]), ("spa", [])])
def test_a_bad_relation_or_a_rule_for_tokens_opens_an_utterance(parses, lang, shut):
    finish_shut(parses, lang)
    assert parses.shut() == shut
