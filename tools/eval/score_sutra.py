"""Compare BPE, SentencePiece and SuTRA on held-out words of three lexicons."""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from morpipe.subword.learning.segment_scores import SegmentScorer, WordCutter, fertility
from morpipe.subword.word_units import has_letter
from tools.eval.indic import LANGUAGES, Contest, count_words, read_text, split_lexicon
from tools.measure import print_table

HEADER = [
    *("Model", "Entries", "Tokens", "P", "R", "F1", "Gain", "Exact"),
    *("Fertility", "On news", "Jaccard", "Root distance"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--sizes", nargs="+", type=int, default=[8000, 32000])
    parser.add_argument("--tune", action="store_true", help="score the second tenth, not the first")
    args = parser.parse_args()
    for language in args.languages:
        counts = count_words(read_text(args.data, f"raw/{language}-*"))
        news = count_words(read_text(args.data, f"parallel/ntrex.{language}"))
        news = {word: count for word, count in news.items() if has_letter(word)}
        lexicon, gold = split_lexicon(args.data, language, tenth=int(args.tune))
        scorer, contest = SegmentScorer(gold, text=counts), Contest(counts, lexicon)
        print(f"{LANGUAGES[language]}: {len(gold):,} words scored;", end=" ")
        print(f"aksharas cap recall at {scorer.recall_ceiling():.3f}.\n")
        print_table(HEADER, (row for n in args.sizes for row in rows(contest, n, scorer, news)))


def rows(
    contest: Contest, size: int, scorer: SegmentScorer, news: dict[str, int]
) -> Iterator[list[str]]:
    """A star marks a model for which the text ran out of entries."""
    baseline = None
    for name, model in contest.models(size):
        split = cache(model.split)
        scores = scorer.score(split)
        baseline = baseline or scores
        yield [
            name,
            f"{model.entries:,}" + "\\*" * (model.entries < size),
            f"{distinct_tokens(split, contest.counts):,}",
            *(f"{figure:.3f}" for figure in (scores.precision, scores.recall, scores.f1)),
            f"{scores.f1 - baseline.f1:+.3f}",
            f"{scores.exact_match:.3f}",
            *(f"{figure:.2f}" for figure in (scores.text_fertility, fertility(split, news))),
            *(f"{figure:.3f}" for figure in (scores.jaccard, scores.root_distance)),
        ]


def distinct_tokens(split: WordCutter, counts: dict[str, int]) -> int:
    """Count the pieces in use, as a model would see them: `do` and `do￭` are two."""
    words = map(split, counts)
    return len({(p, at == len(pieces)) for pieces in words for at, p in enumerate(pieces, 1)})


if __name__ == "__main__":
    main()
