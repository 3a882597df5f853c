"""The share of lines that we tokenize exactly as pyonmttok does, over a grid of options.

    python -m tools.eval.compare_tokens LINES CODES

Lines where we depart from it on purpose are left out: those with a ZWJ or ZWNJ and, when
numbers are segmented in conservative mode, those with two digits in a row.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyonmttok
import regex

from morpipe.text.tokenizing.line_tokenizer import LineTokenizer
from morpipe.text.tokenizing.token_settings import TokenSettings
from tools.measure import print_table

GOAL = 0.998
GRID = """
conservative
conservative joiner_annotate
conservative joiner_annotate joiner_new case_feature
conservative joiner_annotate case_markup
conservative joiner_annotate segment_case segment_numbers segment_alphabet_change
conservative spacer_annotate segment_alphabet
conservative joiner_annotate bpe_model
aggressive joiner_annotate segment_numbers segment_alphabet preserve_segmented_tokens
aggressive spacer_annotate spacer_new case_markup soft_case_regions
aggressive joiner_annotate bpe_model
aggressive joiner_annotate case_feature bpe_model
aggressive joiner_annotate case_markup bpe_model
aggressive joiner_annotate bpe_model vocabulary
space case_feature
space joiner_annotate bpe_model
char joiner_annotate
none
"""
PEER_NAMES = {"bpe_model": "bpe_model_path", "vocabulary": "vocabulary_path"}


def peer_tokens(peer: pyonmttok.Tokenizer, line: str) -> str:
    tokens, features = peer.tokenize(line)
    return " ".join(map("￨".join, zip(tokens, *features, strict=True)) if features else tokens)


def kind_of(ours: str, theirs: str) -> str:
    for kind, ignored in ("case labels", "￨."), ("places of cuts", "[￭ ]|￨."):
        if regex.sub(ignored, "", ours) == regex.sub(ignored, "", theirs):
            return kind
    return "other"


def compare(lines: list[str], options: dict[str, Any], show: int) -> tuple[int, Counter[str]]:
    """How many lines were compared, and how many differ for each kind of cause."""
    ours = LineTokenizer(TokenSettings(**options))
    peer = pyonmttok.Tokenizer(**{PEER_NAMES.get(name, name): v for name, v in options.items()})
    digits = options["mode"] == "conservative" and "segment_numbers" in options
    left_out = regex.compile("[\u200c\u200d]" + (r"|\pN\pM*\pN" if digits else "")).search
    kept = [line for line in lines if not left_out(line)]
    kinds: Counter[str] = Counter()
    for line in kept:
        if (given := ours.lines([line])[0].decode()) != (theirs := peer_tokens(peer, line)):
            kinds[kind := kind_of(given, theirs)] += 1
            if kinds[kind] <= show:
                print(f"{kind}\n  ours:   {given}\n  theirs: {theirs}", file=sys.stderr)
    return len(kept), kinds


def write_vocabulary(path: Path, lines: list[str], codes: Path) -> None:
    """The pieces of a tenth of the lines, so that the rest has some unknown ones."""
    options = TokenSettings(mode="aggressive", joiner_annotate=True, bpe_model=codes)
    tokenizer = LineTokenizer(options)
    counts = Counter(token for line in lines[::10] for token in tokenizer.tokens(line))
    path.write_text("".join(f"{token} {n}\n" for token, n in counts.items()), encoding="utf-8")


def rows(args: argparse.Namespace, vocabulary: Path, shares: list[float]) -> Iterator[list[str]]:
    lines = args.lines.read_bytes().decode().split("\n")[: -1 : args.every]
    write_vocabulary(vocabulary, lines, args.codes)
    values = {
        "bpe_model": str(args.codes),
        "vocabulary": str(vocabulary),
        "segment_alphabet": ["Han", "Katakana"],
    }
    for row in filter(regex.compile(args.only).search, GRID.strip().splitlines()):
        mode, *names = row.split()
        options = {"mode": mode} | {name: values.get(name, True) for name in names}
        compared, kinds = compare(lines, options, args.show)
        shares.append(1 - kinds.total() / compared)
        causes = ", ".join(f"{kind} {count}" for kind, count in kinds.most_common())
        yield [row, f"{compared:,}", f"{shares[-1]:.3%}", causes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("codes", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every nth line")
    parser.add_argument("--only", default="", help="take only the rows that match this pattern")
    parser.add_argument("--show", type=int, default=0, help="print so many lines of each kind")
    shares: list[float] = []
    with TemporaryDirectory() as scratch:
        table = rows(parser.parse_args(), Path(scratch, "vocabulary"), shares)
        print_table(["Options", "Lines", "Equal", "Differences"], table)
    sys.exit(min(shares) < GOAL)


if __name__ == "__main__":
    main()
