"""Score how well codes files cut the words of a lexicon, side by side.

Example:
    score-segments --lexicon morphs.tsv --hold-out --text test.txt bpe.codes sutra.codes
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from morpipe import __version__
from morpipe.commands.options import add_from, learner_options
from morpipe.commands.options.tokenizer_options import add_tokenizer_options
from morpipe.stream.errors import MorpipeError
from morpipe.stream.writing import write, write_lines
from morpipe.subword.codes_file import read_codes
from morpipe.subword.morph_lexicon import read_lexicon, tenth_of
from morpipe.subword.segment_scores import SegmentScorer, SegmentScores
from morpipe.subword.splitter import SubwordSplitter


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("codes", nargs="+", metavar="CODES", help="BPE or SuTRA codes files")
    add("--lexicon", required=True, metavar="FILE", help="words and their true morphs")
    add("--hold-out", action="store_true", help="score only what learn-sutra --hold-out left")
    add("--text", action="append", metavar="FILE", help="running text to measure fertility on")
    add_from(parser)
    add("--seed", type=int, default=0, metavar="N", help="the seed for typing errors (default: 0)")
    add("--to", dest="to_form", choices=("table", "json"), default="table", help="(default: table)")
    add_tokenizer_options(parser, prefix="tok-")


def run(args: Namespace) -> None:
    models = [(path, read_codes(path)) for path in args.codes]
    lexicon = read_lexicon(args.lexicon)
    lexicon.report_unusable()
    gold = [e for e in lexicon.entries.values() if not args.hold_out or tenth_of(e.word) == 0]
    if not gold:
        raise MorpipeError("no word is held out", "leave out --hold-out", place=args.lexicon)
    text = learner_options.count_words(args.text, args) if args.text else None
    scorer = SegmentScorer(gold, text=text, seed=args.seed)
    settings = {
        "lexicon": args.lexicon,
        "hold_out": args.hold_out,
        "words": len(gold),
        "recall_ceiling": scorer.recall_ceiling(),
        **({"text": args.text, "tok_mode": args.tokenizer_mode} if args.text else {}),
        "seed": args.seed,
        "version": __version__,
    }
    results = [
        {
            "codes": path,
            **scorer.score(SubwordSplitter(c).split)._asdict(),
            "settings": c.settings(),
        }
        for path, c in models
    ]
    if args.to_form == "json":
        report = {"settings": settings, "results": results}
        write(json.dumps(report, ensure_ascii=False, indent=2) + "\n")
    else:
        write_lines(_table(results))
        write_lines(["", *(f"{row['codes']}: {_signature(row['settings'])}" for row in results)])
        write_lines([_signature(settings)])


def _table(results: list[dict[str, Any]]) -> Iterator[str]:
    titles = ["codes", *SegmentScores._fields]
    rows = [titles, *([_shown(result[title]) for title in titles] for result in results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])


def _signature(settings: dict[str, Any]) -> str:
    return " ".join(f"{name}={_shown(value)}" for name, value in settings.items())


def _shown(value: object) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3f}"
        case list():
            return ",".join(value)
    return str(value)
