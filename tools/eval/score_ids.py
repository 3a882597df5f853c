"""Boundary F1 at one number of ids: BPE, and SuTRA `--block` with no lexicon and with one.

python -m tools.eval.score_ids DATA
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import morpipe
from morpipe.subword.learning.segment_scores import SegmentScorer
from tools.eval.indic import LANGUAGES, lexicon_path, read_text, split_lexicon
from tools.measure import print_table

# Modern prose, as the lexicons have: the Marathi of Wikisource is classical verse.
TEXTS = {"hi": ["hi-*"], "mr": ["mr-cmupan", "mr-storybooks"], "gu": ["gu-*"]}
HEADER = ["Language", "Codes", "P", "R", "F1", "Gain", "Ids, against BPE's", "On news"]


def rows(args: argparse.Namespace, language: str, codes: Path) -> Iterator[list[str]]:
    patterns = [f"{language}-*"] if args.all_texts else TEXTS[language]
    lines = [line for pattern in patterns for line in read_text(args.data, f"raw/{pattern}")]
    news = read_text(args.data, f"parallel/ntrex.{language}")
    text: list[morpipe.Record] = [{"text": line} for line in lines]
    scorer = SegmentScorer(split_lexicon(args.data, language, tenth=int(args.tune))[1])
    shared = {"size": args.size, "tok_mode": "conservative", "output": codes}
    lexicon = {"lexicon": lexicon_path(args.data, language), "hold_out": True}
    learners = {
        "BPE": lambda: morpipe.learn_bpe(text, **shared),
        "`--block`, no lexicon": lambda: morpipe.learn_sutra(text, block=True, **shared),
    }
    if args.with_lexicon:
        learners["`--block --lexicon`"] = lambda: morpipe.learn_sutra(
            text, block=True, **lexicon, **shared
        )
    baseline = None
    for name, learn in learners.items():
        learn()
        tokenizer = morpipe.learn_vocab(text, size=args.size, bpe_model=codes)
        scores = scorer.score(tokenizer.vocabulary.cut_word)
        totals = [sum(map(len, tokenizer.encode_batch(each))) for each in (lines, news)]
        baseline = baseline or (scores.f1, totals)
        yield [
            LANGUAGES[language],
            name,
            *(f"{figure:.3f}" for figure in (scores.precision, scores.recall, scores.f1)),
            f"{scores.f1 - baseline[0]:+.3f}",
            *(
                f"{ours / theirs - 1:+.1%}"
                for ours, theirs in zip(totals, baseline[1], strict=True)
            ),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path)
    add("--languages", nargs="+", choices=LANGUAGES, default=["hi", "mr"])
    add("--size", type=int, default=8000)
    add("--all-texts", action="store_true", help="learn from the classical Marathi too")
    add("--with-lexicon", action="store_true", help="add a row for nine tenths of the lexicon")
    add("--tune", action="store_true", help="score the second tenth, not the first")
    args = parser.parse_args()
    if args.tune and args.with_lexicon:
        parser.error("--with-lexicon learns from the tenth that --tune scores")
    with TemporaryDirectory() as scratch:
        codes = Path(scratch, "codes")
        print_table(HEADER, (row for it in args.languages for row in rows(args, it, codes)))


if __name__ == "__main__":
    main()
