from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.subword.bulk_merging import BulkMerger
from morpipe.subword.learning.merge_learner import learn_bpe_codes
from morpipe.subword.splitter import SubwordSplitter

UNITS = st.sampled_from(["a", "a", "b", "क", "कि", "किं", "क्\u200d", "e\u0301", "𐐨"])
WORDS = st.lists(st.lists(UNITS, min_size=1, max_size=9).map("".join), min_size=1, max_size=12)


@settings(max_examples=60)
@given(
    seen=WORDS,
    unseen=WORDS,
    ties=st.sampled_from(["opennmt", "subword-nmt"]),
    size=st.integers(0, 30),
)
def test_the_pieces_are_those_of_one_word_at_a_time(seen, unseen, ties, size):
    splitter = SubwordSplitter(learn_bpe_codes(dict.fromkeys(seen, 2), size, ties=ties))
    merger = BulkMerger({pair: rank for rank, pair in enumerate(splitter.merges)}, "</w>")
    words = [*seen, *unseen, "zकी"]
    assert merger.cut(words, "| ") == ["| ".join(splitter.split(word)) for word in words]
