"""A large model that learns the treebanks, so that it can label text for the small one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from random import Random

import numpy as np
import torch
from more_itertools import constrained_batches
from torch import Tensor
from torch.nn.functional import cross_entropy

from morpipe.taggers.fast.best_trees import best_tree, broken_sentences
from morpipe.taggers.fast.inventory import ModelInventory, lemma_key, numbered
from morpipe.taggers.fast.training.encoder_network import EncoderNetwork
from morpipe.taggers.fast.training.encoding import NO_TARGET, EncodedSentence
from morpipe.taggers.fast.training.lemma_rules import edit_between
from morpipe.taggers.fast.training.unlabelled import UnlabelledSentence
from morpipe.taggers.fast.word_spelling import plain

_LABELLED_AT_ONCE = 8000  # words
_SURE = 0.8
_SHARE_SHOWN_UNCUT = 0.4


class TeacherCourse:
    """A language's sentences, and in each epoch as many words from the related languages."""

    def __init__(self, own: Sequence[EncodedSentence], related: Sequence[EncodedSentence]) -> None:
        self._own, self._related = own, related
        words, others = (sum(len(each.forms) for each in part) for part in (own, related))
        self._borrowed = round(len(related) * min(1, words / max(others, 1)))
        words += min(words, others)
        self._step_words = min(max(words // 200, 400), 3000)
        self._steps = max(1, min(words // self._step_words, len(own)))

    def epoch(self, random: Random) -> list[list[EncodedSentence]]:
        """Steps of about as many words, in sentences of roughly one length."""
        lessons = [*self._own, *random.sample(self._related, self._borrowed)]
        lessons.sort(key=lambda lesson: len(lesson.forms) * random.uniform(0.7, 1.4))
        ends = np.cumsum([len(lesson.forms) for lesson in lessons])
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
        with _in_half_precision(device):
            words = network(sentences)
            loss = _error(network.scores("tag", words), tags)
            loss += _error(network.scores("edit", words), edits) * 0.5
            loss += _error(network.scores("split", words), splits)
            loss += _error(network.arcs(words), heads)
            loss += _error(network.relations(words, heads.clamp(min=0)), relations)
        return loss / self._step_words


class TeacherModel:
    """A trained network, held to the tags and rules of the pupil's inventory.

    The network's own inventory extends that one, by what only related languages have.
    """

    def __init__(self, network: EncoderNetwork, inventory: ModelInventory) -> None:
        self._network, self._inventory = network, inventory
        self._edits = numbered(inventory.edits)
        self._splits = cache(inventory.splits_for)
        self._edit = cache(self._choose_edit)

    def label(self, sentences: Sequence[UnlabelledSentence]) -> list[EncodedSentence]:
        """Lessons, in no set order, of the sentences that are not too long for the encoder."""
        self._network.learn_words(chain.from_iterable(each.tokens for each in sentences))
        return self.analyse(
            list(self._cut([s for s in sentences if self._network.can_read(s.tokens)]))
        )

    def analyse(self, lessons: Sequence[EncodedSentence]) -> list[EncodedSentence]:
        """These sentences, shortest first, with the teacher's answers."""
        self._network.learn_words(chain.from_iterable(each.forms for each in lessons))
        readable = [each for each in lessons if self._network.can_read(each.forms)]
        return [lesson for batch in _batches(readable) for lesson in self._answered(batch)]

    def _cut(self, sentences: Sequence[UnlabelledSentence]) -> Iterator[EncodedSentence]:
        doubtful = []
        for tokens, ending in sentences:
            lesson = EncodedSentence(list(tokens), [], list(tokens), [], ending)
            if any(len(self._splits(token)) > 1 for token in tokens):
                doubtful.append(lesson)
            else:
                yield self._cut_by(lesson, np.zeros((0, 0)))
        for batch in _batches(doubtful):
            with torch.inference_mode(), _in_half_precision(self._network.encoder.device):
                words = self._network.eval()([(each.tokens, each.ending) for each in batch])
                scores = self._network.scores("split", words).cpu().numpy()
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
            forms += self._inventory.splits[split].apply(token) if split else [token]
        return lesson._replace(forms=forms)

    @torch.inference_mode()
    def _answered(self, batch: Sequence[EncodedSentence]) -> list[EncodedSentence]:
        network, inventory = self._network.eval(), self._inventory
        with _in_half_precision(network.encoder.device):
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
            lesson._replace(
                answers=[
                    (tag, self._edit(form, tag, edit), offset, relation)
                    for form, (tag, edit, offset, relation) in zip(lesson.forms, rows, strict=False)
                ]
            )
            for lesson, rows in zip(batch, answers, strict=True)
        ]

    def _choose_edit(self, form: str, tag: int, guess: int) -> int:
        """The treebank's, or else the teacher's if it fits. An encoder sees little of spelling."""
        if lemma := self._inventory.lemmas.get(lemma_key(plain(form), tag)):
            return self._edits.get(edit_between(form, lemma), NO_TARGET)
        fits = guess != NO_TARGET and self._inventory.edits[guess].apply(form)
        return guess if fits else NO_TARGET


def _trees(scores: Tensor, lengths: list[int]) -> Tensor:
    """Each word's head, by sentence and word."""
    arcs = scores.cpu().numpy()
    heads, sizes = arcs.argmax(2), np.array(lengths)
    starts = sizes.cumsum() - sizes
    present = np.arange(heads.shape[1]) < sizes[:, None]
    for row in broken_sentences((heads + starts[:, None])[present], starts, max(lengths)):
        heads[row, : lengths[row]] = best_tree(arcs[row, : lengths[row], : lengths[row]])
    return torch.from_numpy(heads).to(scores.device)


def _batches(lessons: Sequence[EncodedSentence]) -> Iterator[Sequence[EncodedSentence]]:
    ordered = sorted(lessons, key=lambda lesson: len(lesson.forms))
    return constrained_batches(ordered, _LABELLED_AT_ONCE, get_len=lambda each: len(each.forms) + 3)


def _in_half_precision(device: torch.device) -> torch.autocast:
    """Only on a GPU: most CPUs are slower so."""
    return torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda")


def _error(scores: Tensor, answers: Tensor) -> Tensor:
    return cross_entropy(scores.flatten(0, 1), answers.flatten(), reduction="sum")
