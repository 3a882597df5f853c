"""Shortcuts through one loaded pipeline, none of which changes its results.

They are set on that pipeline's own objects, so other users of Stanza in the process see none.
"""

from functools import lru_cache
from types import MethodType
from typing import Any

from stanza.models.common.vocab import CompositeVocab
from stanza.models.depparse.head_constraints import find_head_constraint_violations
from stanza.models.depparse.model import GraphParser

from morpipe.taggers.stanza.quick_layers import QUICKER

_CACHED_TAGS = 4096


def tune(pipeline: Any) -> None:
    for name in ("pos", "depparse"):
        trainer = pipeline.processors[name].trainer
        for layer in trainer.model.modules():
            if forward := QUICKER.get(type(layer)):
                layer.forward = MethodType(forward, layer)
        for vocab in (trainer.vocab["xpos"], trainer.vocab["feats"]):
            if isinstance(vocab, CompositeVocab):
                _remember_tags(vocab)
        if isinstance(trainer.model, GraphParser):
            trainer.model.decode_graph_predictions = decode


def decode(
    vocab: Any, batch_size: int, preds: Any, lengths: list[int], resolve_head_constraints: bool
) -> list[Any]:
    """The head and relation of each word.

    Stanza searches every sentence for its best tree, which takes a third of its time. Nearly
    always each word's best head makes a tree already, and then no other can be better.
    """
    parses = []
    for at, length in enumerate(lengths):
        heads = preds[0][at, :length, :length].argmax(1).tolist()
        relations = vocab.unmap(preds[1][at, range(1, length), heads[1:]].tolist())
        if is_tree(heads) and not find_head_constraint_violations(heads, relations):
            parses.append(list(zip(heads[1:], relations, strict=True)))
        else:
            alone = [scores[at : at + 1] for scores in preds]
            parses += GraphParser.decode_graph_predictions(
                vocab, 1, alone, [length], resolve_head_constraints
            )
    return parses


def is_tree(heads: list[int]) -> bool:
    """Whether the words from 1 on have one root and no circle. `heads[0]` is not looked at."""
    reached = [0, *heads[1:]]
    for _ in range(len(heads).bit_length()):  # each round doubles the steps taken
        reached = [reached[head] for head in reached]
    return heads[1:].count(0) == 1 and not any(reached)


def _remember_tags(vocab: Any) -> None:
    """A tag of many parts is taken apart and put together anew for every word."""
    vocab.unit2id = lru_cache(_CACHED_TAGS)(vocab.unit2id)
    spell = lru_cache(_CACHED_TAGS)(vocab.id2unit)
    vocab.id2unit = lambda ids: spell(tuple(ids) if isinstance(ids, list) else ids)
