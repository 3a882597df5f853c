"""Score how well codes files cut the words of a lexicon, side by side.

Example:
    score-segments --lexicon morphs.tsv --hold-out --text test.txt bpe.codes sutra.codes
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from morpipe.commands.options import add_from, add_repeated, add_switch, add_to, call
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.stream.writing import write, write_lines
from morpipe.subword.learning.score_segments import score_segments
from morpipe.subword.learning.segment_scores import SegmentScores


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("codes", nargs="+", metavar="CODES", help="codes files, or tokenizer files")
    purpose = "words and their true morphs"
    add("--lexicon", action="append", required=True, metavar="FILE", help=purpose)
    add_switch(parser, "--hold-out", "score only what learn-sutra --hold-out left")
    add_repeated(parser, "--text", "FILE", "running text to measure fertility on")
    add_from(parser)
    add("--seed", type=int, default=0, metavar="N", help="the seed for typing errors (default: 0)")
    add_to(parser, ("table", "json"), "table")
    add_tok_options(parser)


def run(args: Namespace) -> None:
    report = call(score_segments, args)
    if args.to_form == "json":
        write(json.dumps(report, ensure_ascii=False, indent=2) + "\n")
    else:
        results: list[dict[str, Any]] = report["results"]
        write_lines(_table(results))
        write_lines(["", *(f"{row['codes']}: {_signature(row['settings'])}" for row in results)])
        write_lines([_signature(report["settings"])])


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
