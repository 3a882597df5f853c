"""The CPU time of turning lines into ids: with morpipe's Tokenizer, and with its export.

python -m tools.bench.bench_ids LINES TOKENIZER...
"""

import argparse
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import morpipe
from tools.eval.check_ids import exported, spaced_lines
from tools.measure import print_table

T = TypeVar("T")

RUNS = 3
HEADER = ["Codes", "Export", "`encode`", "`encode_batch`", "The export in `transformers`"]


def seconds(tokenizer: T, work: Callable[[T], object]) -> float:
    start = time.process_time()
    work(tokenizer)
    return time.process_time() - start


def row(path: Path, lines: list[str]) -> list[str]:
    """Each run has a fresh tokenizer, which knows no word yet."""
    load = morpipe.Tokenizer.load
    kind, theirs = exported(load(path))
    times = [
        seconds(load(path), lambda ours: list(map(ours.encode, lines))),
        min(seconds(load(path), lambda ours: ours.encode_batch(lines)) for _ in range(RUNS)),
        seconds(theirs, lambda export: export(lines)),
    ]
    return [path.stem, kind, *(f"{each / len(lines) * 1e6:.0f} µs a line" for each in times)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("tokenizers", type=Path, nargs="+")
    args = parser.parse_args()
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    lines = spaced_lines(args.lines)
    print_table(HEADER, (row(path, lines) for path in args.tokenizers))


if __name__ == "__main__":
    main()
