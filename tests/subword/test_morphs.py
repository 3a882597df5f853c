import pytest

from morpipe.subword.learning.morphs import align


@pytest.mark.parametrize(
    ("word", "morphs", "cuts", "root"),
    [
        ("cat", "cat", (), (0, 3)),
        ("unkindly", "un kind ly", (2, 6), (2, 6)),
        ("happiness", "happy ness", (5,), (0, 5)),
        ("unhappily", "un happy ly", (2, 7), (2, 7)),
        ("रगडा", "रगड आ", (3,), (0, 3)),
        ("करावयाचे", "कर ावयाचे", (2,), (0, 2)),
    ],
)
def test_morphs_are_found_in_the_word(word, morphs, cuts, root):
    assert align(word, morphs.split()) == (word, cuts, root)


@pytest.mark.parametrize(
    ("word", "morphs"), [("went", "go"), ("went", "go ed"), ("put", "put ed"), ("a", "")]
)
def test_or_are_not(word, morphs):
    assert align(word, morphs.split()) is None


def test_a_named_root_wins_over_the_longest_morph():
    assert align("doing", ["do", "ing"], "do").root == (0, 2)


@pytest.mark.parametrize(
    ("morphs", "moved", "exact", "root"),
    [
        ("घर वाला", (2,), (2,), (2, 4)),
        ("किताब ें", (), (), (0, 3)),
        ("केरळ ात", (3,), (), (0, 3)),
        ("दुर् भावना", (1,), (), (1, 4)),
    ],
)
def test_a_cut_inside_an_akshara_moves_away_from_the_root(morphs, moved, exact, root):
    entry = align(morphs.replace(" ", ""), morphs.split())
    assert (entry.boundaries(), entry.exact_boundaries()) == (moved, exact)
    assert entry.root_aksharas() == root
