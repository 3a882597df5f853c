"""The Hindi text under each tokenization that is tried downstream."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from morpipe.subword.learning.segment_scores import WordCutter
from morpipe.text.tokenizing.reserved import JOINER
from morpipe.text.tokenizing.splitting import LineSplitter
from morpipe.text.tokenizing.token_settings import TokenSettings
from tools.eval.indic import (
    AKSHARA_BPE,
    BLOCKING,
    BPE,
    SUTRA,
    UNIGRAM,
    Contest,
    read_text,
    split_lexicon,
)

ENTRIES = 8000
MODELS = (BPE, UNIGRAM, AKSHARA_BPE, SUTRA, BLOCKING)
Lines = list[list[str]]


def read_words(data: Path) -> Lines:
    """Give each distinct line as its words and punctuation."""
    splitter = LineSplitter(TokenSettings())
    lines = dict.fromkeys(read_text(data, "raw/hi-*"))
    return [[token.text for token in splitter.split(line)] for line in lines]


def tokenizers(data: Path, lines: Lines) -> Iterator[tuple[str, WordCutter]]:
    """Learn each tokenization from these lines. A piece that does not end its word has a joiner."""
    counts = Counter(word for line in lines for word in line)
    contest = Contest(counts, split_lexicon(data, "hi")[0])
    for name, model in contest.models(ENTRIES, only=MODELS):
        yield name, _with_joiners(model.split)


def pieces_of(line: Iterable[str], split: WordCutter) -> list[str]:
    return [piece for word in line for piece in split(word)]


def _with_joiners(split: WordCutter) -> WordCutter:
    @cache
    def joined(word: str) -> list[str]:
        *others, last = split(word)
        return [*(piece + JOINER for piece in others), last]

    return joined
