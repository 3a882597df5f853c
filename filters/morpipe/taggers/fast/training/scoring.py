"""How well a model does on held-out sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

import torch
from more_itertools import constrained_batches

from morpipe.taggers.fast.predictor import Answers, Predictor, Question
from morpipe.taggers.fast.spelling import fold, plain
from morpipe.taggers.fast.training.treebank import Example, tag_of

_BATCH_WORDS = 5000
_TEMPERATURES = [1.1**n for n in range(-4, 9)]
_CALIBRATING_SENTENCES = 1500


def score(predictor: Predictor, examples: Sequence[Example]) -> dict[str, float]:
    """Percentages of tokens cut rightly; then, given the right cuts, of words.

    As in published figures, terminators count and relation subtypes do not.
    """
    right: Counter[str] = Counter()
    for batch, answers in _answered(predictor, examples):
        cuts = predictor.split([[token.form for token in example.tokens] for example in batch])
        for example, start, cut in zip(batch, answers.starts, cuts, strict=True):
            right["splits"] += sum(
                token.folded[1] == tuple(map(fold, words))
                for token, words in zip(example.tokens, cut, strict=True)
            )
            for name, hits in _hits(predictor, example, answers, start).items():
                right[name] += hits
    tokens = sum(len(example.tokens) for example in examples)
    words = sum(len(example.words) + bool(example.terminator) for example in examples)
    return {name: 100 * n / (tokens if name == "splits" else words) for name, n in right.items()}


def best_temperature(predictor: Predictor, examples: Sequence[Example]) -> float:
    """The one under which confidences best foretell whether each UPOS is right."""
    tags = predictor.inventory.tags
    losses = dict.fromkeys(_TEMPERATURES, 0.0)
    sample = examples[:: len(examples) // _CALIBRATING_SENTENCES + 1]
    for batch, answers in _answered(predictor, sample):
        right = torch.zeros(len(answers.tags))
        for example, start in zip(batch, answers.starts, strict=True):
            chosen = (tags[tag][0] for tag in answers.tags[start : start + len(example.words)])
            hits = [word["upos"] == upos for word, upos in zip(example.words, chosen, strict=True)]
            right[start : start + len(hits)] = torch.tensor(hits)
        for temperature in losses:
            claims = predictor.confidences(answers, temperature).cpu()
            losses[temperature] += float((claims - right).square().sum())
    return min(losses, key=losses.__getitem__)


def _answered(
    predictor: Predictor, examples: Sequence[Example]
) -> Iterator[tuple[Sequence[Example], Answers]]:
    for batch in constrained_batches(examples, _BATCH_WORDS, get_len=lambda e: len(e.words)):
        forms = [[word["form"] for word in example.words] for example in batch]
        questions = [Question(f, f, e.ending) for f, e in zip(forms, batch, strict=True)]
        yield batch, predictor.analyse(questions)


def _hits(predictor: Predictor, example: Example, answers: Answers, start: int) -> dict[str, int]:
    inventory = predictor.inventory
    hits = dict.fromkeys(("UPOS", "UFeats", "lemma", "UAS", "LAS"), int(bool(example.terminator)))
    for at, word in enumerate(example.words, start):
        upos, _, feats = inventory.tags[answers.tags[at]]
        relation = inventory.relations[answers.relations[at]].partition(":")[0]
        attached = answers.heads[at] == word["head"]
        hits["UPOS"] += upos == word["upos"]
        hits["UFeats"] += feats == tag_of(word)[2]
        hits["lemma"] += plain(answers.lemmas[at]) == plain(word.get("lemma", answers.lemmas[at]))
        hits["UAS"] += attached
        hits["LAS"] += attached and relation == word["deprel"].partition(":")[0]
    if example.terminator and answers.heads[start + example.terminator["head"] - 1]:
        hits["UAS"] -= 1
        hits["LAS"] -= 1
    return hits
