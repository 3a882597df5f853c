"""Sentences with their analyses as an inventory's numbers, which is how networks learn them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from morpipe.taggers.fast.inventory import ModelInventory, numbered
from morpipe.taggers.fast.training.lemma_rules import edit_between
from morpipe.taggers.fast.training.split_rules import SplitTable
from morpipe.taggers.fast.training.treebank import TreebankSentence, tag_of

NO_TARGET = -100  # what torch's losses pass over


class EncodedSentence(NamedTuple):
    """One sentence and its right answers."""

    tokens: list[str]  # as written
    cuts: list[tuple[int, int]]  # the place and the split of each token that could be cut otherwise
    forms: list[str]  # its UD words
    answers: list[tuple[int, int, int, int]]  # of each: tag, edit, offset of the head, relation
    ending: int


def lessons_of(
    examples: Iterable[TreebankSentence], inventory: ModelInventory, table: SplitTable
) -> list[EncodedSentence]:
    tags, edits = numbered(inventory.tags), numbered(inventory.edits)
    relations, splits = numbered(inventory.relations), numbered(inventory.splits)

    @cache
    def edit(form: str, lemma: str | None) -> int:
        return edits.get(edit_between(form, lemma), NO_TARGET) if lemma else 0

    @cache
    def is_doubtful(token: str) -> bool:
        choices = table.familiar.get(token, [])
        return len(choices) > 1 or any(rule.fits(token) for rule in table.productive)

    def lesson(example: TreebankSentence) -> EncodedSentence:
        answers = [
            (
                tags[tag_of(word)],
                edit(word["form"], word.get("lemma")),
                word["head"] and word["head"] - word["id"],
                relations[word["deprel"]],
            )
            for word in example.words
        ]
        folded = (token.folded for token in example.tokens)
        cuts = [
            (at, splits[table.rules[cut]]) for at, cut in enumerate(folded) if is_doubtful(cut[0])
        ]
        tokens = [token.form for token in example.tokens]
        return EncodedSentence(
            tokens, cuts, [word["form"] for word in example.words], answers, example.ending
        )

    return list(map(lesson, examples))
