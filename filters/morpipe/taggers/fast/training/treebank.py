"""Treebank sentences as the trainer needs them."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from morpipe.stream.arguments import Paths
from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import NO_SPACE_AFTER
from morpipe.stream.records import UdWord
from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.inventory import FullTag
from morpipe.taggers.fast.word_spelling import fold, plain
from morpipe.taggers.utterances import MAX_WORDS
from morpipe.ud.conllu import ConlluSentence, read_sentences

OPEN_CLASSES = {"ADJ", "ADV", "INTJ", "NOUN", "NUM", "PROPN", "VERB"}
# Treebanks set `l'` and `-ce` apart, but transcribers write `l'eau` and `est-ce`.
_JOINT = regex.compile(r"\p{L}' \p{L}|\p{L} ['-]\p{L}")


class SplitToken(NamedTuple):
    form: str
    words: tuple[str, ...]

    @property
    def folded(self) -> tuple[str, tuple[str, ...]]:
        return fold(self.form), tuple(map(fold, self.words))


class TreebankSentence(NamedTuple):
    """A sentence without its terminator, which the network is told of in another way."""

    tokens: list[SplitToken]
    words: list[UdWord]
    terminator: UdWord | None

    @property
    def ending(self) -> int:
        """A sentence that has no terminator is given a full stop, as it is when tagging."""
        return PLAIN_TERMINATORS.index(plain(self.terminator["form"])) if self.terminator else 0


def tag_of(word: UdWord) -> FullTag:
    return word.get("upos", ""), word.get("xpos", ""), word.get("feats", "")


def read_examples(paths: Paths) -> list[TreebankSentence]:
    return list(map(example_of, read_sentences(paths)))


def some_examples(paths: Paths, purpose: str) -> list[TreebankSentence]:
    if not (examples := read_examples(paths)):
        raise MorpipeError(f"no sentences to {purpose}")
    return examples


def example_of(sentence: ConlluSentence) -> TreebankSentence:
    words = sentence.ud
    if problem := _problem(words):
        raise MorpipeError(problem, place=sentence.place)
    tokens = list(_tokens(sentence))
    last = words[-1]
    is_leaf = last["head"] and all(word["head"] != last["id"] for word in words)
    if is_leaf and plain(last["form"]) in PLAIN_TERMINATORS and len(tokens[-1].words) == 1:
        return TreebankSentence(tokens[:-1], words[:-1], last)
    return TreebankSentence(tokens, words, None)


def _problem(words: list[UdWord]) -> str | None:
    if not 0 < len(words) <= MAX_WORDS:
        return f"a sentence of {len(words):,} words; the limit is {MAX_WORDS:,}"
    for number, word in enumerate(words, 1):
        for key in ("upos", "head", "deprel"):
            if key not in word:
                return f"word {number} has no {key.upper()}; training needs UPOS, HEAD and DEPREL"
        if word["head"] == number or not 0 <= word["head"] <= len(words):
            return f"word {number} cannot have the head {word['head']}"
    return None


def _tokens(sentence: ConlluSentence) -> Iterator[SplitToken]:
    """The tokens that a transcriber would write."""
    held, glued = SplitToken("", ()), False
    for form, words in sentence.tokens():
        if held.words and not (glued and _JOINT.search(plain(f"{held.form[-2:]} {form[:2]}"))):
            yield held
            held = SplitToken("", ())
        held = SplitToken(held.form + form, (*held.words, *(word["form"] for word in words)))
        glued = NO_SPACE_AFTER.of(words[-1])
    yield held
