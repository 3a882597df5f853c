"""Every item, on an utterance that earns it and on a near miss. `items.cha` has them."""

from pathlib import Path

import pytest

from morpipe import chat_extract, mor2ud
from morpipe.measures.contexts import JudgedUtterance
from morpipe.measures.dss import Dss
from morpipe.measures.scored_items import find, items_of
from morpipe.mor.analysis import analysis_of

RECORDS = list(mor2ud(chat_extract(Path(__file__).with_name("items.cha"), tiers=True)))
ITEMS = [
    item.id
    for measure in ("morphemes", "overregularized", "ipsyn", "dss")
    for item in items_of(measure)
]


def earned(record):
    utterance = JudgedUtterance(analysis_of(record))
    dss = Dss()
    dss.add(utterance)
    found = [*find("morphemes", utterance), *find("ipsyn", utterance), *dss.points]
    found += find("overregularized", utterance)
    return {item.id for item, *_ in found}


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
