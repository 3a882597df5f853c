"""Sentences with their analyses as an inventory's numbers, which is how networks learn them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from morpipe.taggers.fast.inventory import ModelInventory, numbered
from morpipe.taggers.fast.training.lemma_rules import edit_between
from morpipe.taggers.fast.training.treebank import SplitToken, TreebankSentence, tag_of

NO_TARGET = -100  # what torch's losses pass over


class EncodedSentence(NamedTuple):
    """One sentence and its right answers."""

    tokens: list[str]  # as written
    cuts: list[tuple[int, int]]  # the place and the split of each token that could be cut otherwise
    forms: list[str]  # its UD words
    answers: list[tuple[int, int, int, int]]  # of each: tag, edit, offset of the head, relation
    ending: int


def lessons_of(
    examples: Iterable[TreebankSentence], inventory: ModelInventory
) -> list[EncodedSentence]:
    """The inventory must have their tags and relations. A split that it lacks is not taught."""
    tags, edits = numbered(inventory.tags), numbered(inventory.edits)
    relations, splits_for = numbered(inventory.relations), cache(inventory.splits_for)

    @cache
    def edit(form: str, lemma: str | None) -> int:
        return edits.get(edit_between(form, lemma), NO_TARGET) if lemma else NO_TARGET

    @cache
    def split(token: SplitToken) -> int | None:
        """The rule that cuts a token so, if it could be cut otherwise."""
        form, words = token.folded
        choices = splits_for(form)
        if len(choices) < 2 and not any(rule.fits(form) for rule in productive):
            return None
        return next((n for n in choices if (*inventory.splits[n].apply(form),) == words), None)

    def lesson(example: TreebankSentence) -> EncodedSentence:
        has_lemmas = any("lemma" in word for word in example.words)  # or each form is its own
        answers = [
            (
                tags[tag_of(word)],
                edit(word["form"], word.get("lemma")) if has_lemmas else 0,
                word["head"] and word["head"] - word["id"],
                relations[word["deprel"]],
            )
            for word in example.words
        ]
        cuts = [(at, n) for at, n in enumerate(map(split, example.tokens)) if n is not None]
        tokens = [token.form for token in example.tokens]
        return EncodedSentence(
            tokens, cuts, [word["form"] for word in example.words], answers, example.ending
        )

    productive = [inventory.splits[number] for number in inventory.productive_splits]
    return list(map(lesson, examples))
