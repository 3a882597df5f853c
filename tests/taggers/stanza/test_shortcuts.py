"""Each shortcut against the code of Stanza's that it stands in for."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from stanza.models.common.biaffine import BiaffineScorer, PairwiseBilinear
from stanza.models.common.packed_lstm import PackedLSTM
from stanza.models.common.vocab import VOCAB_PREFIX_SIZE
from stanza.models.depparse.model import GraphParser
from stanza.models.pos.vocab import WordVocab
from torch.nn.utils.rnn import pack_padded_sequence

from morpipe.taggers.stanza.quick_layers import QUICKER, lstm
from morpipe.taggers.stanza.shortcuts import decode, is_tree

RELATIONS = WordVocab([[["nsubj"], ["obj"], ["det"], ["amod"]]], "en")


@pytest.mark.parametrize(
    ("kind", "left", "right"),
    [(BiaffineScorer, (7, 4), (7, 5)), (PairwiseBilinear, (2, 3, 4), (2, 7, 5))],
)
def test_the_layers_give_the_same_numbers(kind, left, right):
    torch.manual_seed(0)
    layer = kind(4, 5, 6)
    for weights in layer.parameters():
        torch.nn.init.normal_(weights)
    inputs = torch.randn(left), torch.randn(right)
    torch.testing.assert_close(QUICKER[kind](layer, *inputs), layer(*inputs))


@pytest.mark.parametrize("lengths", [[3, 3], [3, 1]])
def test_the_lstm_gives_the_same_numbers(lengths):
    torch.manual_seed(0)
    layer = PackedLSTM(4, 5, 1, batch_first=True, bidirectional=True)
    steps = pack_padded_sequence(torch.randn(2, 3, 4), lengths, batch_first=True)
    state = torch.randn(2, 2, 5), torch.randn(2, 2, 5)
    ours, theirs = lstm(layer, steps, lengths, state), layer(steps, lengths, state)
    torch.testing.assert_close((ours[0].data, ours[1]), (theirs[0].data, theirs[1]))


@pytest.mark.filterwarnings("ignore:resolve_head")
@settings(max_examples=30)
@given(st.integers(0, 2**32 - 1), st.booleans())
def test_decoding_finds_stanzas_tree(seed, constrained):
    random, lengths = np.random.default_rng(seed), [5, 4, 4, 3, 3, 2]
    arcs = random.normal(size=(6, 5, 5)) - 5 + 2 * np.eye(5, k=-1)
    arcs[:, range(5), range(5)] = -np.inf
    labels = random.normal(size=(6, 5, 5, 4)) - 5
    preds = [arcs, labels.argmax(3) + VOCAB_PREFIX_SIZE, labels]
    ours, theirs = (
        [list(map(tuple, parse)) for parse in way(RELATIONS, 6, preds, lengths, constrained)]
        for way in (decode, GraphParser.decode_graph_predictions)
    )
    assert ours == theirs


@given(st.integers(2, 9).flatmap(lambda n: st.lists(st.integers(0, n - 1), min_size=n, max_size=n)))
def test_is_tree_agrees_with_walking_up_from_each_word(heads):
    def reaches_root(word, seen=()):
        return word == 0 or (word not in seen and reaches_root(heads[word], (*seen, word)))

    naive = heads[1:].count(0) == 1 and all(map(reaches_root, range(len(heads))))
    assert is_tree(heads) == naive
