"""Carrying what one model has learnt into another, whose inventory extends the first one's."""

import torch

from morpipe.taggers.fast.inventory import FullTag
from morpipe.taggers.fast.training.model_file import ModelInTraining

_HANDICAP = 0.5  # a new tag starts just behind the old one that it takes after


@torch.no_grad()
def inherit(new: ModelInTraining, old: ModelInTraining) -> None:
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


def _nearest(tag: FullTag, tags: list[FullTag]) -> int | None:
    """The number of the tag with this UPOS that differs least. Commoner ones tend to be first."""
    upos, xpos, feats = tag
    wanted = set(feats.split("|")) - {""}

    def distance(number: int) -> tuple[int, bool, int]:
        has = set(tags[number][2].split("|")) - {""}
        return len(wanted - has), bool(xpos) and xpos != tags[number][1], len(has - wanted)

    alike = (number for number, other in enumerate(tags) if other[0] == upos)
    return min(alike, key=distance, default=None)
