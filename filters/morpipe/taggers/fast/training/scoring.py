"""How well a model does on sentences whose analyses are known."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from more_itertools import constrained_batches
from msgspec.structs import replace

from morpipe.stream.records import UdWord
from morpipe.taggers.fast.inventory import ModelInventory
from morpipe.taggers.fast.onnx_graphs import AnyArray
from morpipe.taggers.fast.prediction import SentenceToTag, TagPredictor, WordPredictions
from morpipe.taggers.fast.training.treebank import TreebankSentence, tag_of
from morpipe.taggers.fast.word_spelling import fold, plain

_BATCH_WORDS = 5000
_TEMPERATURES = [1.1**n for n in range(-5, 9)]
_CALIBRATING_SENTENCES = 1500


class WordHits(NamedTuple):
    """What is right of one word. As in published figures, relation subtypes do not count."""

    UPOS: bool
    UFeats: bool
    lemma: bool
    UAS: bool
    LAS: bool


def score(predictor: TagPredictor, examples: Sequence[TreebankSentence]) -> dict[str, float]:
    """Percentages of tokens cut rightly; then, given the right cuts, of words and terminators."""
    right: Counter[str] = Counter()
    for batch, answers in _answered(predictor, examples):
        cuts = predictor.split([[token.form for token in example.tokens] for example in batch])
        for example, start, cut in zip(batch, answers.starts, cuts, strict=True):
            right["splits"] += sum(
                token.folded[1] == tuple(map(fold, words))
                for token, words in zip(example.tokens, cut, strict=True)
            )
            hits = _hits(example, predictor.inventory, answers, start)
            if example.terminator:
                attached = not answers.heads[start + example.terminator["head"] - 1]
                hits.append(WordHits(True, True, True, attached, attached))
            right.update(
                dict(zip(WordHits._fields, map(sum, zip(*hits, strict=True)), strict=True))
            )
    tokens = sum(len(example.tokens) for example in examples)
    words = sum(len(example.words) + bool(example.terminator) for example in examples)
    return {name: 100 * n / (tokens if name == "splits" else words) for name, n in right.items()}


def calibrated(predictor: TagPredictor, examples: Sequence[TreebankSentence]) -> ModelInventory:
    """The inventory with the temperatures under which confidences best foretell what is right."""
    inventory = predictor.inventory
    trials = []
    sample = examples[:: len(examples) // _CALIBRATING_SENTENCES + 1]
    for batch, answers in _answered(predictor, sample):
        right = np.zeros((len(answers.tags), len(WordHits._fields)))
        for example, start in zip(batch, answers.starts, strict=True):
            right[start : start + len(example.words)] = _hits(example, inventory, answers, start)
        trials.append((answers, right))

    def best(claims: Callable[[WordPredictions, float], AnyArray], measure: str) -> float:
        column = WordHits._fields.index(measure)
        return min(
            _TEMPERATURES,
            key=lambda t: sum(
                np.square(claims(a, t) - right[:, column]).sum() for a, right in trials
            ),
        )

    return replace(
        inventory,
        temperature=best(predictor.confidences, "UPOS"),
        parse_temperature=best(predictor.parse_confidences, "LAS"),
    )


def _answered(
    predictor: TagPredictor, examples: Sequence[TreebankSentence]
) -> Iterator[tuple[Sequence[TreebankSentence], WordPredictions]]:
    for batch in constrained_batches(examples, _BATCH_WORDS, get_len=lambda e: len(e.words)):
        forms = [[word["form"] for word in example.words] for example in batch]
        questions = [SentenceToTag(f, f, e.ending) for f, e in zip(forms, batch, strict=True)]
        yield batch, predictor.analyse(questions)


def _hits(
    example: TreebankSentence, inventory: ModelInventory, answers: WordPredictions, start: int
) -> list[WordHits]:
    """For each word of a sentence whose answers begin at `start`."""

    def hits(at: int, word: UdWord) -> WordHits:
        upos, _, feats = inventory.tags[answers.tags[at]]
        relation = inventory.relations[answers.relations[at]].partition(":")[0]
        attached = answers.heads[at] == word["head"]
        return WordHits(
            UPOS=upos == word["upos"],
            UFeats=feats == tag_of(word)[2],
            lemma=plain(answers.lemmas[at]) == plain(word.get("lemma", answers.lemmas[at])),
            UAS=attached,
            LAS=attached and relation == word["deprel"].partition(":")[0],
        )

    return [hits(at, word) for at, word in enumerate(example.words, start)]
