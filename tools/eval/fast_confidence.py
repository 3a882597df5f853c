"""How well `fast-tag --confidence` foretells its errors on a treebank.

    python -m tools.eval.fast_confidence test.conllu.gz

Sentences are given as a transcriber would type them. Punctuation is not counted, nor is a
token that is cut into the wrong number of words.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from morpipe.stream.misc_flags import CONFIDENCE, PARSE_CONFIDENCE
from morpipe.stream.records import Record, UdWord
from morpipe.taggers.fast.fast_tag import fast_tag
from morpipe.ud.alignment import by_word
from tools.measure import print_table
from tools.train import treebank
from tools.train.english.transcribing import transcribe

Outcome = tuple[float, bool]  # a confidence, and whether the answer was right

BANDS = [0, 0.5, 0.7, 0.9, 0.95, 0.99, 1.01]


def record_of(sentence: treebank.Tree) -> Record:
    *words, end = (token.form for token in sentence.tokens)
    return {"words": words, "end": end}


def outcomes(path: Path) -> Iterator[tuple[Outcome, Outcome]]:
    """Of each word: for its UPOS, and for its head and relation, less any subtype."""
    sentences = list(treebank.read(path))
    for sentence in sentences:
        transcribe(sentence, commas=True)
    records = fast_tag(map(record_of, sentences), lang="en", confidence=True)
    for sentence, record in zip(sentences, records, strict=True):
        pairs = list(paired(sentence, record))
        ids = {id(right): word["id"] for word, right in pairs}
        for word, right in pairs:
            if right.upos != "PUNCT":
                head = ids.get(id(right.head)) if right.head else 0
                relations = {it.partition(":")[0] for it in (word["deprel"], right.deprel)}
                yield (
                    (CONFIDENCE.of(word) or 0, word["upos"] == right.upos),
                    (PARSE_CONFIDENCE.of(word) or 0, word["head"] == head and len(relations) == 1),
                )


def paired(sentence: treebank.Tree, record: Record) -> Iterator[tuple[UdWord, treebank.TreeWord]]:
    for words, token in zip(by_word(record.get("ud", [])), sentence.tokens, strict=False):
        if len(words) == len(token.words):
            yield from zip(words, token.words, strict=True)


def bands(words: list[Outcome]) -> Iterator[list[str]]:
    for low, high in pairwise(BANDS):
        if band := [word for word in words if low <= word[0] < high]:
            means = (f"{sum(column) / len(band):.3f}" for column in zip(*band, strict=True))
            yield [f"{low:.2f} to {high - 0.01:.2f}", f"{len(band):,}", *means]


def main(path: Path) -> None:
    for kind, own in zip(("UPOS", "parse"), zip(*outcomes(path), strict=True), strict=True):
        words = sorted(own, key=lambda word: word[0])  # ties stay in the text's order
        errors = [not right for _, right in words]
        share = sum(errors[: len(words) // 10]) / sum(errors)
        print(f"The least confident tenth of the words holds {share:.1%} of the {kind} errors.\n")
        print_table(["Confidence", "Words", "Mean confidence", "Share right"], bands(words))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
