"""Training a teacher."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import inform
from morpipe.taggers.fast.inventory import ModelInventory, shape_of
from morpipe.taggers.fast.training.checkpoints import Checkpoint, digest
from morpipe.taggers.fast.training.encoding import NO_TARGET, EncodedSentence, lessons_of
from morpipe.taggers.fast.training.extending import extended
from morpipe.taggers.fast.training.fitting import fit, own_torch_state
from morpipe.taggers.fast.training.recipe import TeacherRecipe, checkpoint_of
from morpipe.taggers.fast.training.teaching.encoder import pretrained
from morpipe.taggers.fast.training.teaching.encoder_network import EncoderNetwork
from morpipe.taggers.fast.training.teaching.teacher import TeacherModel
from morpipe.taggers.fast.training.teaching.teacher_file import save_teacher
from morpipe.taggers.fast.training.treebank import TreebankSentence

_EPOCHS, _LAYERS = 2, 9
_ENCODER_RATE, _HEAD_RATE = 9e-5, 1e-3
_STEP_PIECES = 640
_SHARE_SHOWN_UNCUT = 0.4


def train_teacher(
    examples: Sequence[TreebankSentence],
    dev: Sequence[TreebankSentence],
    related: Sequence[TreebankSentence],
    recipe: TeacherRecipe,
    output: AnyPath,
) -> None:
    given = extended(ModelInventory("", shape_of(1, 32)), examples)
    learnt = extended(given, related)
    given.features = learnt.features = [""]  # only the small network has a use for them
    with own_torch_state():
        torch.manual_seed(recipe.seed)
        encoder = pretrained(recipe.encoder, recipe.layers or _LAYERS)
        network = EncoderNetwork(encoder, learnt).to(recipe.device)
        own, others = lessons_of(examples, given), lessons_of(related, learnt)
        course, teacher = TeacherCourse(network, own, others), TeacherModel(network, given)
        run = digest(learnt, own, others, recipe.encoder, recipe.layers, recipe.seed)
        checkpoint = Checkpoint(checkpoint_of(output), run, network, _optimizer(network))
        checkpoint.path.parent.mkdir(exist_ok=True)
        epochs = recipe.epochs or _EPOCHS
        for epoch in fit(network, course, checkpoint, epochs, recipe.seed):
            inform(f"teacher's epoch {epoch} of {epochs}{_figures(teacher, dev)}")
    save_teacher(teacher, output)
    checkpoint.path.unlink()


def _optimizer(network: EncoderNetwork) -> torch.optim.Optimizer:
    encoder = [weights for weights in network.encoder.parameters() if weights.requires_grad]
    heads: dict[str, Any] = {"params": network.heads.parameters(), "lr": _HEAD_RATE}
    return torch.optim.AdamW([{"params": encoder}, heads], _ENCODER_RATE, (0.9, 0.98), fused=True)


class TeacherCourse:
    """A language's sentences, and in each epoch at most as many words of the related languages."""

    def __init__(
        self,
        network: EncoderNetwork,
        own: Sequence[EncodedSentence],
        related: Sequence[EncodedSentence],
    ) -> None:
        self._network = network
        self._own, self._related = _readable(own, network), _readable(related, network)
        if not self._own:
            raise MorpipeError("every sentence is too long for the encoder")
        pieces, others = (sum(map(self._length, part)) for part in (self._own, self._related))
        self._borrowed = round(len(self._related) * min(1, pieces / max(others, 1)))
        self._steps = max(1, min((pieces + min(pieces, others)) // _STEP_PIECES, len(self._own)))

    def _length(self, lesson: EncodedSentence) -> int:
        return self._network.length(lesson.forms)

    def epoch(self, random: Random) -> list[list[EncodedSentence]]:
        """Steps of about as many pieces, in sentences of one length, so that none is padded."""
        lessons = [*self._own, *random.sample(self._related, self._borrowed)]
        lessons.sort(key=lambda lesson: self._length(lesson) + random.random())
        ends = np.cumsum(list(map(self._length, lessons)))
        steps: list[list[EncodedSentence]] = [[] for _ in range(self._steps)]
        for lesson, end in zip(lessons, (ends - 1) * self._steps // ends[-1], strict=True):
            steps[end].append(lesson)
        random.shuffle(steps)
        return [step or [random.choice(lessons)] for step in steps]

    def loss(
        self, network: EncoderNetwork, lessons: list[EncodedSentence], random: Random
    ) -> Tensor:
        """Splits are learnt from sentences as they are written, and all else from their words."""
        uncut = [each for each in lessons if each.cuts and random.random() < _SHARE_SHOWN_UNCUT]
        sentences = [(each.forms, each.ending) for each in lessons]
        sentences += [(each.tokens, each.ending) for each in uncut]
        longest = max(len(words) for words, _ in sentences)
        answers = np.full((len(sentences), longest, 5), NO_TARGET)
        for row, lesson in enumerate(lessons):
            answers[row, : len(lesson.forms), :4] = lesson.answers
            answers[row, : len(lesson.forms), 2] += np.arange(len(lesson.forms))
        for row, lesson in enumerate(uncut, len(lessons)):
            for at, split in lesson.cuts:
                answers[row, at, 4] = split
        device = network.encoder.device
        tags, edits, heads, relations, splits = torch.from_numpy(answers).to(device).unbind(2)
        words = network(sentences)
        loss = _error(network.scores("tag", words), tags)
        loss += _error(network.scores("edit", words), edits) * 0.5
        loss += _error(network.scores("split", words), splits)
        loss += _error(network.arcs(words), heads)
        loss += _error(network.relations(words, heads.clamp(min=0)), relations)
        return loss / _STEP_PIECES


def _readable(lessons: Sequence[EncodedSentence], network: EncoderNetwork) -> list[EncodedSentence]:
    network.learn_words(chain.from_iterable(chain(each.forms, each.tokens) for each in lessons))
    return [
        each for each in lessons if network.can_read(each.forms) and network.can_read(each.tokens)
    ]


def _error(scores: Tensor, answers: Tensor) -> Tensor:
    return cross_entropy(scores.flatten(0, 1), answers.flatten(), reduction="sum")


def _figures(teacher: TeacherModel, dev: Sequence[TreebankSentence]) -> str:
    """Its scores, given the words. Terminators and relation subtypes do not count."""
    gold = {(*(word["form"] for word in each.words), each.ending): each for each in dev}
    right: Counter[str] = Counter()
    asked = [
        EncodedSentence([], [], [word["form"] for word in each.words], [], each.ending)
        for each in gold.values()
    ]
    for lesson in teacher.analyse(asked):
        words = gold[(*lesson.forms, lesson.ending)].words
        for word, (tag, _, offset, relation) in zip(words, lesson.answers, strict=True):
            attached = word["head"] == (offset and word["id"] + offset)
            labels = word["deprel"], teacher.inventory.relations[relation]
            right["words"] += 1
            right["UPOS"] += word["upos"] == teacher.inventory.tags[tag][0]
            right["LAS"] += attached and len({label.partition(":")[0] for label in labels}) == 1
    if not (words_scored := right.pop("words", 0)):
        return ""
    return ":" + "".join(f" {name} {100 * n / words_scored:.2f}" for name, n in right.items())
