"""Carrying what one model has learnt into another, whose inventory extends the first one's."""

from collections.abc import Sequence
from itertools import compress

import torch

from morpipe.stream.messages import counted, inform
from morpipe.taggers.fast.inventory import Tag
from morpipe.taggers.fast.prediction import Predictor
from morpipe.taggers.fast.training.encoding import Lesson
from morpipe.taggers.fast.training.model_file import Trainee
from morpipe.taggers.fast.training.scoring import answered, hits_of
from morpipe.taggers.fast.training.treebank import Example

_HANDICAP = 0.5  # a new tag starts just behind the old one that it takes after
_CORRECTED_SHARE = 0.2
_MOST_REPEATS = 12


def with_corrections_repeated(
    lessons: list[Lesson], examples: Sequence[Example], old: Predictor
) -> list[Lesson]:
    """A few corrections among many sentences that a model already gets right would go unheard."""
    differ = [
        not all(
            hit.UPOS and hit.lemma and hit.LAS
            for hit in hits_of(example, old.inventory, answers, start)
        )
        for batch, answers in answered(old, examples)
        for example, start in zip(batch, answers.starts, strict=True)
    ]
    corrected = list(compress(lessons, differ))
    inform(f"the model to adapt differs from {counted(len(corrected), 'sentence')} of them")
    repeats = min(_MOST_REPEATS, int(_CORRECTED_SHARE * len(lessons) / max(len(corrected), 1)))
    return lessons + corrected * repeats


@torch.no_grad()
def inherit(new: Trainee, old: Trainee) -> None:
    """Copy the weights, so that the new model answers as the old one until it is trained.

    A new tag takes after the most similar old one: sentences from `mor2ud` have no XPOS and
    fewer features, so nearly all their tags are new. Other new rows start as the average.
    """
    models = [_nearest(tag, old.inventory.tags) for tag in new.inventory.tags]
    for name, learnt in old.network.named_parameters():
        weights = new.network.get_parameter(name)
        weights[: len(learnt)] = learnt
        if name != "feature_table":  # there, zeros say nothing
            weights[len(learnt) :] = learnt.mean(0)
        if name in ("tag.weight", "tag.bias", "tag_table"):
            for row, model in list(enumerate(models))[len(learnt) :]:
                if model is not None:
                    weights[row] = learnt[model] - _HANDICAP * (name == "tag.bias")


def _nearest(tag: Tag, tags: list[Tag]) -> int | None:
    """The number of the tag with this UPOS that differs least. Commoner ones tend to be first."""
    upos, xpos, feats = tag
    wanted = set(feats.split("|")) - {""}

    def distance(number: int) -> tuple[int, bool, int]:
        has = set(tags[number][2].split("|")) - {""}
        return len(wanted - has), bool(xpos) and xpos != tags[number][1], len(has - wanted)

    alike = (number for number, other in enumerate(tags) if other[0] == upos)
    return min(alike, key=distance, default=None)
