"""One conversation in every format and in random layouts: no word is invented, doubled or moved."""

import re
from random import Random

import pytest

from morpipe import MorpipeError
from morpipe.samples.text2chat import convert
from tests.samples.writers import LABELS, WRITERS, conversation

TRIALS = {"as_text": 250, "as_word": 8, "as_workbook": 12}


def words(text):
    return re.findall(r"[\w']+", text.partition("\x15")[0].lower().replace("’", "'"))


@pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)
def test_the_conversation_comes_back_or_is_refused(write):
    trials, refused = TRIALS.get(write.__name__, 25), 0
    for seed in range(trials):
        chance = Random(seed)
        child, adult, is_plain = chance.choice(LABELS)
        said = conversation(chance, child, adult)
        name, data = write(chance, said)
        try:
            chat = convert(data, name, child=None if is_plain else child, cut=False).text
        except MorpipeError:
            refused += 1
            continue
        tiers = re.findall(r"^\*(\w+):\t(.*)", chat, re.MULTILINE)
        read = [(code == "CHI", word) for code, main in tiers for word in words(main)]
        assert read == [(it.who == child, word) for it in said for word in words(it.text)], seed
        assert len(dict(tiers)) == 2, seed
    assert 20 * refused <= trials


@pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)
def test_a_damaged_file_gets_a_message(write):
    chance = Random(1)
    name, data = write(chance, conversation(chance, "C", "E"))
    for _ in range(15):
        start, length = chance.randrange(len(data)), chance.randrange(40)
        damaged = data[:start] + chance.randbytes(chance.randrange(3)) + data[start + length :]
        try:
            assert convert(damaged, name, cut=False).origins
        except MorpipeError as error:
            assert error.place.startswith(name)
