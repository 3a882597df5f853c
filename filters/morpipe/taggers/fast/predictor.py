"""A trained network put to use: tokens are cut into words, and words are analysed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from morpipe.taggers.fast.integers import in_integers
from morpipe.taggers.fast.inventory import numbered
from morpipe.taggers.fast.lemmatizer import Lemmatizer
from morpipe.taggers.fast.spelling import fold
from morpipe.taggers.fast.training.model_file import Model
from morpipe.taggers.fast.training.network import Batch, Views
from morpipe.taggers.fast.trees import Integers, best_tree, broken_sentences
from morpipe.taggers.fast.words import Key, Speller, integers

_CACHED_WORDS = 20_000
_EDITS_TRIED = 12
_RULED_OUT = -1e4


class Question(NamedTuple):
    """A sentence of at least one word, without its terminator."""

    forms: Sequence[str]
    keys: Sequence[Key]  # what the network is shown of each form
    ending: int


class Answers(NamedTuple):
    """Of the words of all the sentences, end to end. A sentence's heads count from 1."""

    starts: list[int]  # where each question's words are
    ids: list[int]
    forms: list[str]
    tags: list[int]
    lemmas: list[str]
    heads: list[int]
    relations: list[int]
    scores: Tensor  # of every tag


class Predictor:
    def __init__(self, model: Model) -> None:
        self.inventory = inventory = model.inventory
        self._network = in_integers(model.network)
        self._device = model.network.vectors.device
        self._speller = Speller(inventory)
        self._upos = numbered(dict.fromkeys(upos for upos, _, _ in inventory.tags))
        self.upos_of_tags = integers((self._upos[tag[0]] for tag in inventory.tags), self._device)
        self._cuts = lru_cache(_CACHED_WORDS)(self._possible_cuts)
        self._lemmatizer = Lemmatizer(inventory)

    @torch.inference_mode()
    def split(self, sentences: Sequence[Sequence[str]]) -> list[list[list[str]]]:
        """The words of each token of each sentence."""
        cut, doubts = [], []
        for tokens in sentences:
            choices = list(map(self._cuts, tokens))
            cut.append([words[0] for _, words in choices])
            doubts += [(tokens, cut[-1], at) for at, (rules, _) in enumerate(choices) if rules]
        if doubts:
            around = [
                tokens[n] if 0 <= n < len(tokens) else ""
                for tokens, _, at in doubts
                for n in (at - 1, at, at + 1)
            ]
            vectors, rows = self._embed(around)
            scores = self._network.splits(vectors, rows.view(-1, 3)).cpu().numpy()
            for (tokens, chosen, at), row in zip(doubts, scores, strict=True):
                rules, words = self._cuts(tokens[at])
                chosen[at] = words[row[rules].argmax()]
        return cut

    @torch.inference_mode()
    def analyse(self, questions: Sequence[Question]) -> Answers:
        lengths = np.array([len(question.keys) for question in questions])
        order = np.argsort(-lengths, kind="stable")
        starts = lengths[order].cumsum() - lengths[order]
        said, shown, endings = zip(*(questions[n] for n in order.tolist()), strict=True)
        forms, keys = list(chain.from_iterable(said)), list(chain.from_iterable(shown))
        vectors, rows = self._embed(keys)
        batch = Batch(rows, lengths[order].tolist(), integers(endings, self._device))

        views = self._network(vectors, batch)
        scores = self._tag_scores(views, keys)
        tags = _best(scores)
        lemmas = self._lemmas(views, forms, tags)
        heads = self._heads(views, batch, starts)
        places = np.arange(len(heads))
        offsets, ids = heads - places, places - starts.repeat(batch.lengths) + 1
        relations = self._network.relations(views, torch.from_numpy(offsets).to(self._device))
        is_dependent = offsets != 0  # relation 0 is `root`, for the root and no other word
        return Answers(
            starts[order.argsort()].tolist(),
            ids.tolist(),
            forms,
            tags.tolist(),
            lemmas,
            ((ids + offsets) * is_dependent).tolist(),
            ((_best(relations[:, 1:]) + 1) * is_dependent).tolist(),
            scores,
        )

    def confidences(self, answers: Answers, temperature: float) -> Tensor:
        """The probability of each word's UPOS: the sum over all the tags that have it."""
        chosen = self.upos_of_tags[integers(answers.tags, self._device)]
        agrees = self.upos_of_tags == chosen[:, None]
        return ((answers.scores / temperature).softmax(1) * agrees).sum(1)

    def _possible_cuts(self, token: str) -> tuple[list[int], list[list[str]]]:
        """The rules to choose among, if there is a choice, and the words that each gives."""
        inventory, folded = self.inventory, fold(token)
        rules = inventory.familiar_splits.get(folded) or [
            0,
            *(n for n in inventory.productive_splits if inventory.splits[n].fits(folded)),
        ]
        return rules if len(rules) > 1 else [], [inventory.splits[n].apply(token) for n in rules]

    def _embed(self, keys: Sequence[Key]) -> tuple[Tensor, Tensor]:
        """The vectors of the distinct keys, and the row of each key among them."""
        rows = numbered(dict.fromkeys(keys))
        vectors = self._network.embed(self._speller(rows, self._device))
        return vectors, integers(map(rows.__getitem__, keys), self._device)

    def _tag_scores(self, views: Views, keys: list[Key]) -> Tensor:
        scores = self._network.tags(views)
        for at, upos in self._hints(keys):
            scores[at, self.upos_of_tags != upos] = _RULED_OUT
        return scores

    def _hints(self, keys: list[Key]) -> Iterator[tuple[int, int]]:
        for at, key in enumerate(keys):
            if isinstance(key, tuple) and key[1] in self._upos:
                yield at, self._upos[key[1]]

    def _lemmas(self, views: Views, forms: list[str], tags: Integers) -> list[str]:
        numbers = tags.tolist()
        lemmas = list(map(self._lemmatizer.known, forms, numbers))
        if doubts := [at for at, lemma in enumerate(lemmas) if not lemma]:
            their_tags = torch.from_numpy(tags[doubts]).to(self._device)
            scores = self._network.lemmas(views.tag[integers(doubts, self._device)], their_tags)
            best = scores.topk(min(_EDITS_TRIED, scores.shape[1]))
            for at, *edits in zip(doubts, best.indices.tolist(), best.values.tolist(), strict=True):
                lemmas[at] = self._lemmatizer.guess(forms[at], numbers[at], *edits)
        return lemmas

    def _heads(self, views: Views, batch: Batch, starts: Integers) -> Integers:
        """Each word's best head, and the best tree where those do not make one."""
        runs = [scores.cpu().numpy() for scores in self._network.arcs(views, batch)]
        heads = np.concatenate([run.argmax(2).ravel() for run in runs])
        heads += starts.repeat(batch.lengths)
        firsts = np.cumsum([0, *map(len, runs)])
        for sentence in broken_sentences(heads, starts, batch.lengths[0]):
            run = firsts.searchsorted(sentence, "right") - 1
            tree = best_tree(runs[run][sentence - firsts[run]])
            heads[starts[sentence] : starts[sentence] + len(tree)] = starts[sentence] + tree
        return heads


def _best(scores: Tensor) -> Integers:
    best: Integers = scores.cpu().numpy().argmax(1)  # several times as fast as torch's
    return best
