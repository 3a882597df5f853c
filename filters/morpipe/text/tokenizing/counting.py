"""The counts of tokens that subword learners start from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import regex
from more_itertools import chunked

from morpipe.text.tokenizing.casing import lower
from morpipe.text.tokenizing.extra_cuts import ExtraCutter
from morpipe.text.tokenizing.letter_runs import is_run
from morpipe.text.tokenizing.normal_forms import compose
from morpipe.text.tokenizing.normalize_cmd import run_normalizer
from morpipe.text.tokenizing.placeholders import PROTECTED_SEQUENCE
from morpipe.text.tokenizing.reserved import OPEN
from morpipe.text.tokenizing.splitting import LineSplitter
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import PROTECTED, SEPARATOR

_FIT_FOR_CODES = regex.compile("[^ \r\n]+")


def count_tokens(lines: Iterable[str], options: TokenSettings) -> Counter[str]:
    """How often each bare token occurs, protected sequences aside. None holds a space."""
    splitter = LineSplitter(replace(options, lossless=False))
    segmenter = ExtraCutter(options)
    keeps_letters_whole = options.mode != "char" and not options.segments
    counts: Counter[str] = Counter()
    for word, count in _count_words(lines, options).items():
        if keeps_letters_whole and is_run(word):
            texts = [word]
        else:
            tokens = splitter.split(word)
            tokens = segmenter.segment(tokens) if options.segments else tokens
            kept = (token.text for token in tokens if token.kind not in (PROTECTED, SEPARATOR))
            texts = _FIT_FOR_CODES.findall(" ".join(kept))
        for text in texts:
            text = lower(text, options.lang) if options.lowercases else text
            counts[text] = counts.get(text, 0) + count
    return counts


def _count_words(lines: Iterable[str], options: TokenSettings) -> Counter[str]:
    """What stands between spaces is counted first, so that each kind is split only once."""
    words: Counter[str] = Counter()
    for batch in chunked(lines, options.batchsize if options.normalize_cmd else 200):
        batch = run_normalizer(options.normalize_cmd, batch)
        batch = list(map(compose, batch)) if options.compose else batch
        emptied = (PROTECTED_SEQUENCE.sub("｟｠", line) if OPEN in line else line for line in batch)
        words.update(" ".join(emptied).split(" "))
    return words
