from itertools import product

import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.ud import tree

WORDS = 4


def steps_to_the_top(heads, at):
    for steps in range(len(heads) + 1):
        if not at:
            return steps
        at = heads[at - 1]
    return None


def test_depths_are_those_found_by_climbing():
    for heads in product(range(WORDS + 1), repeat=WORDS):
        ud = [{"id": id, "form": "a", "head": head} for id, head in enumerate(heads, 1)]
        steps = [steps_to_the_top(heads, at) for at in range(WORDS + 1)]
        if None in steps:
            with pytest.raises(MorpipeError, match="circle"):
                tree.depths(ud)
        else:
            assert tree.depths(ud) == [count + 1 for count in steps]


@pytest.mark.parametrize("end", [False, True])
def test_the_quick_test_passes_only_what_repair_would_leave(end):
    passed = 0
    for arcs in product(product(range(-1, 5), ["root", "punct", "PAD"]), repeat=3):
        ud = [{"id": id, "head": head, "deprel": label} for id, (head, label) in enumerate(arcs, 1)]
        ud[-1]["end"] = end
        if tree._needs_no_repair(ud):
            assert tree._repaired(ud) == ud
            passed += 1
    assert passed
