"""Check tokenizer files as a model's trainer would use them, on 10,000 lines.

python -m tools.eval.check_ids LINES TOKENIZER...
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import morpipe
from tools.measure import print_table

SAMPLE = 10_000
HEADER = [
    *("Tokenizer", "Export", "Equal in `transformers`", "Equal in a DataLoader"),
    *("`encode`, µs a line", "`encode_batch`", "Ratio"),
]


def through_transformers(
    tokenizer: morpipe.Tokenizer, lines: list[str]
) -> tuple[str, list[list[int]]]:
    from transformers import AutoTokenizer

    with TemporaryDirectory() as folder:
        morpipe.export_vocab(tokenizer, to="huggingface", output=folder)
        is_native = Path(folder, "tokenizer.json").exists()
        theirs = AutoTokenizer.from_pretrained(folder, trust_remote_code=not is_native)
        return "`tokenizer.json`" if is_native else "adapter", theirs(lines)["input_ids"]


def through_a_worker(tokenizer: morpipe.Tokenizer, lines: list[str]) -> list[list[int]]:
    from torch.utils.data import DataLoader

    loader = DataLoader(
        lines,
        500,
        collate_fn=tokenizer.encode_batch,
        num_workers=1,
        multiprocessing_context="spawn",
    )
    return [ids for batch in loader for ids in batch]


def cpu_seconds(path: Path, work: Callable[[morpipe.Tokenizer], object]) -> float:
    """With a fresh tokenizer, which knows no word yet."""
    tokenizer = morpipe.Tokenizer.load(path)
    start = time.process_time()
    work(tokenizer)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("tokenizers", type=Path, nargs="+")
    args = parser.parse_args()
    lines = args.lines.read_bytes().decode().split("\n")
    lines = lines[:: max(len(lines) // SAMPLE, 1)][:SAMPLE]
    rows, all_equal = [], True
    for path in args.tokenizers:
        tokenizer = morpipe.Tokenizer.load(path)
        ours = tokenizer.encode_batch(lines)
        single = cpu_seconds(path, lambda fresh: list(map(fresh.encode, lines)))
        batch = cpu_seconds(path, lambda fresh: fresh.encode_batch(lines))
        export, theirs = through_transformers(tokenizer, lines)
        equal = [
            sum(map(list.__eq__, ours, ids)) for ids in (theirs, through_a_worker(tokenizer, lines))
        ]
        all_equal &= min(equal) == len(lines)
        times = [f"{seconds / len(lines) * 1e6:.0f}" for seconds in (single, batch)]
        rows.append(
            [path.stem, export, *(f"{n:,}" for n in equal), *times, f"{single / batch:.1f}"]
        )
    print_table(HEADER, rows)
    sys.exit(not all_equal)


if __name__ == "__main__":
    main()
