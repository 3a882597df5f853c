"""Find morphs in raw text with Morfessor Baseline (Creutz and Lagus 2002), over aksharas."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from unicodedata import normalize

from morpipe.stream.messages import progress
from morpipe.subword.word_units import aksharas, has_letter

MAX_WORDS = 40_000
CORPUS_WEIGHT = 1.0
_MAX_AKSHARAS = 40  # a word takes Morfessor quadratic time, and longer ones are no words
_EPOCHS = 3


def discover_morphs(
    counts: Mapping[str, int], *, corpus_weight: float = CORPUS_WEIGHT, max_words: int = MAX_WORDS
) -> dict[str, list[str]]:
    """Give the morphs of the commonest words, in NFC. A greater `corpus_weight` cuts less.

    Each word counts once, or the frequent ones would all stay whole.
    """
    if not (words := _commonest_words(counts, max_words)):
        return {}
    from morfessor import BaselineModel

    model = BaselineModel(corpusweight=corpus_weight)
    model.load_data([(1, word) for word in words])
    # Morfessor's own loop draws on the random state of the whole process, and prints dots.
    random = Random(0)
    visits = [word for _ in range(_EPOCHS) for word in random.sample(words, len(words))]
    for word in progress(visits, "words", len(visits)):
        model._recursive_optimize(word)
    return {"".join(word): list(map("".join, model.segment(word))) for word in words}


def _commonest_words(counts: Mapping[str, int], most: int) -> list[tuple[str, ...]]:
    normal: Counter[str] = Counter()
    for word, count in counts.items():
        if has_letter(word):
            normal[normalize("NFC", word)] += count
    words = (tuple(aksharas(word)) for word, _ in normal.most_common(most))
    return [word for word in words if len(word) <= _MAX_AKSHARAS]
