"""Every item, on an utterance that earns it and on a near miss. `items.cha` has them."""

from pathlib import Path

import pytest

from morpipe import chat_extract, mor2ud, ud2profile
from morpipe.measures.contexts import JudgedUtterance
from morpipe.measures.dss import Dss
from morpipe.measures.scored_items import find, items_of
from morpipe.mor.analysis import analysis_of

RECORDS = list(mor2ud(chat_extract(Path(__file__).with_name("items.cha"), tiers=True)))
FOUND = ("morphemes", "overregularized", "ipsyn", "clauses", "ideas")
ITEMS = ["sentence", *(item.id for measure in (*FOUND, "dss") for item in items_of(measure))]


def earned(record):
    utterance = JudgedUtterance(analysis_of(record))
    dss = Dss()
    dss.add(utterance)
    scored = (point.item for point in dss.points if point.points or point.item.id != "sentence")
    found = (item for measure in FOUND for item, _, _ in find(measure, utterance))
    return {item.id for item in (*scored, *found)}


def coded(verb, item):
    return [
        record
        for record in RECORDS
        if any(code.startswith(verb) and item in code.split() for code in record["postcodes"])
    ]


@pytest.mark.parametrize("item", ITEMS)
def test_an_utterance_earns_it_and_a_near_miss_does_not(item):
    earners, misses = coded("earns", item), coded("misses", item)
    assert earners
    assert misses
    assert [record["text"] for record in earners if item not in earned(record)] == []
    assert [record["text"] for record in misses if item in earned(record)] == []


def test_ipsyn_has_its_59_items_and_credits_only_those():
    ids = [item.id for item in items_of("ipsyn")]
    sizes = {"N": 11, "V": 17, "Q": 11, "S": 20}
    assert ids == [f"{scale}{n}" for scale, size in sizes.items() for n in range(1, size + 1)]
    assert {id for item in items_of("ipsyn") for id in item.credits} <= set(ids)


def test_the_short_scale_has_47_items():
    assert sum(item.short_scale for item in items_of("ipsyn")) == 47


@pytest.mark.parametrize(
    ("text", "subordination", "density"),
    [
        ("we left because it hailed", 2, 2),
        ("she said I'm cold", 2, 2),
        ("he wants to swim", 1, 2),
        ("I dug and she planted", 1, 1),
        ("I dug and planted", 1, 1),
        ("she happy", 0, 0),
        ("the end", None, None),
    ],
)
def test_clauses_for_each_unit(text, subordination, density):
    [profile] = ud2profile(record for record in RECORDS if record["text"] == text)
    assert (profile.subordination, profile.clausal_density) == (subordination, density)


def test_word_classes_and_idea_density():
    [profile] = ud2profile(record for record in RECORDS if record["text"] == "the old mare slept")
    names = "nouns verbs adjectives determiners pronouns noun_verb open_closed idea_density"
    assert [profile.cells()[name] for name in names.split()] == [1, 1, 1, 1, 0, 1, 3, 0.5]
