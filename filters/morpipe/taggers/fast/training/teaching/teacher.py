"""A trained teacher, and how it analyses sentences."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np
import torch
from more_itertools import constrained_batches
from torch import Tensor

from morpipe.taggers.fast.best_trees import best_tree, broken_sentences
from morpipe.taggers.fast.inventory import ModelInventory
from morpipe.taggers.fast.training.encoding import NO_TARGET, EncodedSentence
from morpipe.taggers.fast.training.fitting import in_half_precision
from morpipe.taggers.fast.training.teaching.encoder_network import EncoderNetwork
from morpipe.taggers.fast.training.teaching.unlabelled import UnlabelledSentence

_LABELLED_AT_ONCE = 1500  # pieces
_SURE = 0.8


class TeacherModel:
    """A trained network, held to the tags and rules of its own language's `inventory`.

    The network's own inventory extends that one, by what only related languages have.
    """

    def __init__(self, network: EncoderNetwork, inventory: ModelInventory) -> None:
        self.network, self.inventory = network, inventory
        self._splits = cache(inventory.splits_for)

    def label(self, sentences: Sequence[UnlabelledSentence]) -> list[EncodedSentence]:
        """Lessons, in no set order, of the sentences that are not too long for the encoder."""
        self.network.learn_words(chain.from_iterable(each.tokens for each in sentences))
        return self.analyse(
            list(self._cut([s for s in sentences if self.network.can_read(s.tokens)]))
        )

    def analyse(self, lessons: Sequence[EncodedSentence]) -> list[EncodedSentence]:
        """These sentences, shortest first, with the teacher's answers."""
        self.network.learn_words(chain.from_iterable(each.forms for each in lessons))
        readable = [each for each in lessons if self.network.can_read(each.forms)]
        return [lesson for batch in self._batches(readable) for lesson in self._answered(batch)]

    def _cut(self, sentences: Sequence[UnlabelledSentence]) -> Iterator[EncodedSentence]:
        doubtful = []
        for tokens, ending in sentences:
            lesson = EncodedSentence(list(tokens), [], list(tokens), [], ending)
            if any(len(self._splits(token)) > 1 for token in tokens):
                doubtful.append(lesson)
            else:
                yield self._cut_by(lesson, np.zeros((0, 0)))
        for batch in self._batches(doubtful):
            with torch.inference_mode(), in_half_precision(self.network):
                words = self.network.eval()([(each.tokens, each.ending) for each in batch])
                scores = self.network.scores("split", words).cpu().numpy()
            yield from map(self._cut_by, batch, scores)

    def _cut_by(
        self, lesson: EncodedSentence, scores: np.typing.NDArray[np.floating]
    ) -> EncodedSentence:
        forms = []
        for at, token in enumerate(lesson.tokens):
            split, *others = choices = self._splits(token)
            if others:
                split = choices[scores[at, choices].argmax()]
                lesson.cuts.append((at, split))
            forms += self.inventory.splits[split].apply(token) if split else [token]
        return lesson._replace(forms=forms)

    @torch.inference_mode()
    def _answered(self, batch: Sequence[EncodedSentence]) -> list[EncodedSentence]:
        network, inventory = self.network.eval(), self.inventory
        with in_half_precision(network):
            words = network([(each.forms, each.ending) for each in batch])
            tags = network.scores("tag", words)[..., : len(inventory.tags)].argmax(2)
            chances, edits = network.scores("edit", words).softmax(2).max(2)
            edits[(chances < _SURE) | (edits >= len(inventory.edits))] = NO_TARGET
            heads = _trees(network.arcs(words), [len(each.forms) for each in batch])
            scores = network.relations(words, heads)[..., 1 : len(inventory.relations)]
        offsets = heads - torch.arange(heads.shape[1], device=heads.device)
        relations = (scores.argmax(2) + 1) * (offsets != 0)  # relation 0 is the root's alone
        answers = torch.stack([tags, edits, offsets, relations], 2).tolist()
        return [
            lesson._replace(answers=list(map(tuple, rows[: len(lesson.forms)])))
            for lesson, rows in zip(batch, answers, strict=True)
        ]

    def _batches(self, lessons: Sequence[EncodedSentence]) -> Iterator[Sequence[EncodedSentence]]:
        def length(lesson: EncodedSentence) -> int:
            return self.network.length(lesson.forms)

        return constrained_batches(
            sorted(lessons, key=length), _LABELLED_AT_ONCE, get_len=length, strict=False
        )


def _trees(scores: Tensor, lengths: list[int]) -> Tensor:
    """Each word's head, by sentence and word."""
    arcs = scores.cpu().numpy()
    heads, sizes = arcs.argmax(2), np.array(lengths)
    starts = sizes.cumsum() - sizes
    present = np.arange(heads.shape[1]) < sizes[:, None]
    for row in broken_sentences((heads + starts[:, None])[present], starts, max(lengths)):
        heads[row, : lengths[row]] = best_tree(arcs[row, : lengths[row], : lengths[row]])
    return torch.from_numpy(heads).to(scores.device)
