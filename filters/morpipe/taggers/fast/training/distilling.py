"""Training a teacher and having it label text. All of that is kept in a folder as it is done."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import torch
from more_itertools import chunked

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, inform, progress, warn
from morpipe.stream.writing import replace_file
from morpipe.taggers.fast.inventory import ModelInventory
from morpipe.taggers.fast.training.checkpoints import REMEDY, Checkpoint, digest
from morpipe.taggers.fast.training.encoder_network import EncoderNetwork
from morpipe.taggers.fast.training.encoding import EncodedSentence, lessons_of
from morpipe.taggers.fast.training.extending import extended
from morpipe.taggers.fast.training.fitting import fit
from morpipe.taggers.fast.training.recipe import TrainingRecipe
from morpipe.taggers.fast.training.teacher import TeacherCourse, TeacherModel
from morpipe.taggers.fast.training.treebank import TreebankSentence, read_examples
from morpipe.taggers.fast.training.unlabelled import SentenceVariations, read_unlabelled

SENTENCES_PER_FILE = 10_000
_EPOCHS, _VARIATIONS = 4, 2
_ENCODER_RATE, _HEAD_RATE = 7e-5, 1e-3


class DistillingCourse:
    def __init__(
        self,
        recipe: TrainingRecipe,
        inventory: ModelInventory,
        examples: Sequence[TreebankSentence],
        own: Sequence[EncodedSentence],
        dev: Sequence[TreebankSentence],
        folder: Path,
    ) -> None:
        self._recipe, self._inventory, self._folder = recipe, inventory, folder
        self._examples, self._own, self._dev = examples, own, dev
        self._related = read_examples(recipe.related) if recipe.related else []
        rules = inventory.tags, inventory.edits, inventory.relations, inventory.splits
        self._run = digest(rules, own, self._related, recipe.teacher, recipe.seed)

    def lessons(self) -> list[EncodedSentence]:
        """The text and the variations, as the teacher labels them."""
        recipe = self._recipe
        count = _VARIATIONS if recipe.variations is None else recipe.variations
        varied = SentenceVariations(self._examples).draw(count, Random(recipe.seed))
        sentences = list(dict.fromkeys(chain(read_unlabelled(recipe.unlabelled), varied)))
        lessons = []
        for part in progress(list(chunked(sentences, SENTENCES_PER_FILE)), "parts"):
            path = (
                self._folder / f"{digest(self._run, recipe.teacher_epochs, part).hex()[:16]}.labels"
            )
            if not path.exists():
                replace_file(path, msgspec.msgpack.encode(self._teacher.label(part)))
            try:
                lessons += msgspec.msgpack.decode(path.read_bytes(), type=list[EncodedSentence])
            except msgspec.DecodeError:
                raise MorpipeError("these labels are damaged", REMEDY, place=str(path)) from None
        words = sum(len(lesson.forms) for lesson in lessons)
        inform(
            f"the teacher labelled {counted(len(lessons), 'sentence')} of {counted(words, 'word')}"
        )
        if left := len(sentences) - len(lessons):
            warn(f"left out as too long for its encoder: {counted(left, 'sentence')}")
        return lessons

    @cached_property
    def _teacher(self) -> TeacherModel:
        """Trained, or taken from its checkpoint, only if there is something left to label."""
        recipe = self._recipe
        inventory, table = extended(self._inventory, self._related)
        torch.manual_seed(recipe.seed)
        network = EncoderNetwork(str(recipe.teacher), inventory).to(recipe.device)
        self._folder.mkdir(exist_ok=True)
        own, related = (
            _readable(lessons, network)
            for lessons in (self._own, lessons_of(self._related, inventory, table))
        )
        encoder = [weights for weights in network.encoder.parameters() if weights.requires_grad]
        groups: list[dict[str, Any]] = [
            {"params": encoder},
            {"params": network.heads.parameters(), "lr": _HEAD_RATE},
        ]
        optimizer = torch.optim.AdamW(groups, _ENCODER_RATE, (0.9, 0.98), fused=True)
        checkpoint = Checkpoint(self._folder / "checkpoint", self._run, network, optimizer)
        teacher, epochs = TeacherModel(network, self._inventory), recipe.teacher_epochs or _EPOCHS
        for epoch in fit(network, TeacherCourse(own, related), checkpoint, epochs, recipe.seed):
            inform(f"teacher's epoch {epoch} of {epochs}{self._figures(teacher)}")
        checkpoint.save()
        return teacher

    def _figures(self, teacher: TeacherModel) -> str:
        """Its scores on dev, given the words. Terminators and relation subtypes do not count."""
        gold = {(*(word["form"] for word in each.words), each.ending): each for each in self._dev}
        right: Counter[str] = Counter()
        asked = [
            EncodedSentence([], [], [word["form"] for word in each.words], [], each.ending)
            for each in gold.values()
        ]
        for lesson in teacher.analyse(asked):
            words = gold[(*lesson.forms, lesson.ending)].words
            for word, (tag, _, offset, relation) in zip(words, lesson.answers, strict=True):
                attached = word["head"] == (offset and word["id"] + offset)
                labels = word["deprel"], self._inventory.relations[relation]
                right["words"] += 1
                right["UPOS"] += word["upos"] == self._inventory.tags[tag][0]
                right["LAS"] += attached and len({label.partition(":")[0] for label in labels}) == 1
        if not (words_scored := right.pop("words", 0)):
            return ""
        return ":" + "".join(f" {name} {100 * n / words_scored:.2f}" for name, n in right.items())


def _readable(lessons: Sequence[EncodedSentence], network: EncoderNetwork) -> list[EncodedSentence]:
    network.learn_words(chain.from_iterable(chain(each.forms, each.tokens) for each in lessons))
    return [
        each for each in lessons if network.can_read(each.forms) and network.can_read(each.tokens)
    ]
