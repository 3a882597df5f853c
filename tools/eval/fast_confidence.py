"""How well `fast-tag --confidence` foretells its UPOS errors on a treebank.

    python -m tools.eval.fast_confidence test.conllu.gz

Sentences are given as a transcriber would type them. Punctuation is not counted, nor is a
token that is cut into the wrong number of words.
"""

import sys
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

from morpipe.stream.records import Record
from morpipe.taggers.fast.fast_tag import fast_tag
from morpipe.ud.word import parse_feats
from tools.measure import print_table
from tools.train import treebank
from tools.train.english_data import transcribe

BANDS = [0, 0.5, 0.7, 0.9, 0.95, 0.99, 1.01]


def record_of(sentence: treebank.Tree) -> Record:
    *words, end = (token.form for token in sentence.tokens)
    return {"words": words, "end": end}


def outcomes(path: Path) -> Iterator[tuple[float, bool]]:
    """Each word's confidence, and whether its UPOS is right."""
    sentences = list(treebank.read(path))
    for sentence in sentences:
        transcribe(sentence, commas=True)
    records = fast_tag(map(record_of, sentences), lang="en", confidence=True)
    for sentence, record in zip(sentences, records, strict=True):
        for index, group in groupby(record.get("ud", [])[:-1], lambda word: word["word"]):
            words, gold = list(group), sentence.tokens[index].words
            if len(words) == len(gold) and gold[0].upos != "PUNCT":
                for word, right in zip(words, gold, strict=True):
                    yield float(parse_feats(word["misc"])["Confidence"]), word["upos"] == right.upos


def bands(words: list[tuple[float, bool]]) -> Iterator[list[str]]:
    for low, high in pairwise(BANDS):
        if band := [word for word in words if low <= word[0] < high]:
            means = (f"{sum(column) / len(band):.3f}" for column in zip(*band, strict=True))
            yield [f"{low:.2f} to {high - 0.01:.2f}", f"{len(band):,}", *means]


def main(path: Path) -> None:
    words = sorted(outcomes(path), key=lambda word: word[0])  # ties stay in the text's order
    errors = [not right for _, right in words]
    share = sum(errors[: len(words) // 10]) / sum(errors)
    print(f"The least confident tenth of the words holds {share:.1%} of the UPOS errors.\n")
    print_table(["Confidence", "Words", "Mean confidence", "Share right"], bands(words))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
