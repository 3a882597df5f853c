"""The CPU time and memory of tokenizing with BPE, ours and our peers', on one thread.

python -m tools.bench.bench_tokenize LINES CODES
"""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.measure import Cost, measure, print_table

RUNS, QUICK_RUNS = 11, 5  # of which the best counts


def run_pyonmttok(lines: Path, codes: Path) -> None:
    import pyonmttok

    tokenizer = pyonmttok.Tokenizer("aggressive", joiner_annotate=True, bpe_model_path=str(codes))
    tokenizer.tokenize_file(str(lines), os.devnull, num_threads=1)


def run_subword_nmt(lines: Path, codes: Path) -> None:
    from subword_nmt.apply_bpe import BPE

    with codes.open(encoding="utf-8") as merges, lines.open(encoding="utf-8") as text:
        sys.stdout.writelines(map(BPE(merges).process_line, text))


def run_tokenizers(lines: Path, codes: Path) -> None:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    from tokenizers import Tokenizer, models, pre_tokenizers

    merges = [tuple(line.split(" ")) for line in codes.read_bytes().decode().split("\n")[1:-1]]
    letters = [chr(code) + end for code in range(0xD800) for end in ("", "</w>")]
    symbols = dict.fromkeys([*letters, *(s for a, b in merges for s in (a, b, a + b))])
    vocabulary = {symbol: number for number, symbol in enumerate(symbols)}
    tokenizer = Tokenizer(models.BPE(vocabulary, merges, end_of_word_suffix="</w>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    with lines.open(encoding="utf-8") as text:
        while batch := list(islice(text, 1000)):
            sys.stdout.writelines(" ".join(e.tokens) + "\n" for e in tokenizer.encode_batch(batch))


PEERS = {"pyonmttok": run_pyonmttok, "subword-nmt": run_subword_nmt, "tokenizers": run_tokenizers}


def write_tenfold(lines: Path, target: Path) -> None:
    """Each copy has new words, as more text would: a plain repeat could not show a leak."""
    with target.open("wb") as file:
        for letter in b"abcdefghij":
            with lines.open("rb") as text:
                file.writelines(line.replace(b" ", b" %c" % letter) for line in text)


def rows(args: argparse.Namespace, scratch: Path) -> Iterator[list[str]]:
    ours = ["tokenize", "--mode", "aggressive", "--joiner-annotate", "--bpe-model", args.codes]
    commands = {"tokenize": [*ours, args.lines]}
    slow_peers = [] if args.quick else ["subword-nmt", "tokenizers"]
    for peer in "pyonmttok", *slow_peers:
        module = [sys.executable, "-m", __spec__.name]
        commands[peer] = [*module, args.lines, args.codes, "--peer", peer]
    # The two that are close take turns, so that both meet the same load on the machine.
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for name in ["tokenize", "pyonmttok"] * (QUICK_RUNS if args.quick else RUNS) + slow_peers:
        costs[name].append(measure(commands[name]))
    baseline = args.lines.stat().st_size / min(costs["pyonmttok"]).cpu

    def row(name: str, text: Path, cost: Cost) -> list[str]:
        size = text.stat().st_size
        figures = f"{size / 1e6:.0f} {cost.cpu:.1f} {size / 1e6 / cost.cpu:.1f}".split()
        return [name, *figures, f"{size / cost.cpu / baseline:.2f}", f"{cost.peak_mb:.0f}"]

    for name in commands:
        yield row(name, args.lines, min(costs[name]))
    if not args.quick:
        write_tenfold(args.lines, tenfold := scratch / "tenfold.txt")
        yield row("tokenize, ten times the text", tenfold, measure([*ours, tenfold]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("codes", type=Path)
    parser.add_argument("--quick", action="store_true", help="only ours and pyonmttok, fewer times")
    parser.add_argument("--peer", choices=PEERS, help="only run this peer")
    args = parser.parse_args()
    if args.peer:
        PEERS[args.peer](args.lines, args.codes)
        return
    header = ["Program", "MB", "CPU s", "MB per CPU s", "× pyonmttok", "Peak MB"]
    with TemporaryDirectory() as scratch:
        print_table(header, rows(args, Path(scratch)))


if __name__ == "__main__":
    main()
