"""Check that a model's trainer gets our ids, from the export and from a DataLoader's worker.

python -m tools.eval.check_ids LINES INDIC TOKENIZER...

The export is given every line of INDIC, 10,000 of LINES, and as many of arbitrary Unicode.
"""

import argparse
import sys
import unicodedata
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from more_itertools import chunked

import morpipe
from tools.measure import print_table

SAMPLE = 10_000
HEADER = [
    *("Tokenizer", "Export", "Entries beyond `--size`"),
    *("Indic lines that differ", "Mixed lines", "Arbitrary lines", "In a DataLoader"),
]


def spaced_lines(path: Path) -> list[str]:
    lines = path.read_bytes().decode().split("\n")
    return lines[:: max(len(lines) // SAMPLE, 1)][:SAMPLE]


def arbitrary_lines() -> list[str]:
    """Any characters at all, among many marks and many of those that Indic text and we use."""
    anything = [chr(code) for code in range(0x20000) if not 0xD800 <= code < 0xE000]
    marks = list(filter(unicodedata.combining, anything))
    kinds = [
        anything,
        marks,
        anything[:0x100],
        anything[0x900:0xE00],
        "  ्कषर\u200c\u200d｟｠￭▁％：",
    ]
    random = Random(0)
    return [
        "".join(random.choice(random.choice(kinds)) for _ in range(random.randrange(30)))
        for _ in range(SAMPLE)
    ]


def exported(tokenizer: morpipe.Tokenizer) -> tuple[str, Any]:
    """The kind of export, and what `transformers` loads from it."""
    from transformers import AutoTokenizer

    with TemporaryDirectory() as folder:
        morpipe.export_vocab(tokenizer, to="huggingface", output=folder)
        is_native = Path(folder, "tokenizer.json").exists()
        theirs = AutoTokenizer.from_pretrained(folder, trust_remote_code=not is_native)
        return "`tokenizer.json`" if is_native else "adapter", theirs


def differing_in_export(ours: morpipe.Tokenizer, theirs: Any, lines: list[str]) -> int:
    return sum(
        sum(map(list.__ne__, ours.encode_batch(some), theirs(some)["input_ids"]))
        for some in chunked(lines, SAMPLE)
    )


def differing_in_a_worker(ours: morpipe.Tokenizer, lines: list[str]) -> int:
    from torch.utils.data import DataLoader

    loader = DataLoader(
        lines, 500, collate_fn=ours.encode_batch, num_workers=1, multiprocessing_context="spawn"
    )
    theirs = [ids for batch in loader for ids in batch]
    return sum(a != b for a, b in zip(ours.encode_batch(lines), theirs, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("indic", type=Path)
    parser.add_argument("tokenizers", type=Path, nargs="+")
    args = parser.parse_args()
    mixed = spaced_lines(args.lines)
    texts = args.indic.read_bytes().decode().split("\n"), mixed, arbitrary_lines()
    rows, failures = [], 0
    for path in args.tokenizers:
        kind, theirs = exported(ours := morpipe.Tokenizer.load(path))
        theirs.split_special_tokens = True
        differing = [differing_in_export(ours, theirs, lines) for lines in texts]
        differing.append(differing_in_a_worker(ours, mixed))
        rows.append([path.stem, kind, len(theirs) - len(ours), *differing])
        failures += sum(differing)
    print_table(HEADER, rows)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
