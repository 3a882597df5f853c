"""Time learn-bpe beside its peers and compare their merges; time learn-sutra beside learn-bpe."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.eval.indic import lexicon_path, read_text
from tools.measure import Cost, measure, print_table

MERGES = 8000
LEARN_BPE = ["learn-bpe", "--size", MERGES]
PYTHON = [sys.executable, "-X", "utf8", "-c"]
PYONMTTOK = f"""
import sys, pyonmttok
learner = pyonmttok.BPELearner(tokenizer=pyonmttok.Tokenizer(sys.argv[1]), symbols={MERGES})
learner.ingest_file(sys.argv[2])
learner.learn(sys.argv[3])
"""
SUBWORD_NMT = f"""
import contextlib, io, sys
from subword_nmt.learn_bpe import learn_bpe
with contextlib.redirect_stderr(io.StringIO()):
    learn_bpe(sys.stdin, sys.stdout, {MERGES})
"""
TOKENIZERS = f"""
import os, sys
os.environ["RAYON_NUM_THREADS"] = "1"
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
tokenizer = Tokenizer(models.BPE(end_of_word_suffix="</w>"))
tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
size = {MERGES} + int(sys.argv[2])
trainer = trainers.BpeTrainer(vocab_size=size, end_of_word_suffix="</w>", show_progress=False)
tokenizer.train([sys.argv[1]], trainer)
"""


def start_symbols(text: Path) -> int:
    """Count what `tokenizers` adds to the merges to make a vocabulary."""
    symbols: set[str] = set()
    with text.open(encoding="utf-8") as lines:
        for line in lines:
            symbols.update(line, (f"{word[-1]}</w>" for word in line.split()))
    return len(symbols - {" ", "\n"})


def cells(cost: Cost) -> list[str]:
    return [f"{cost.cpu:.1f}", f"{cost.peak_mb:.0f}"]


def bpe_rows(text: Path, scratch: Path) -> Iterator[list[str]]:
    for mode in "space", "aggressive":
        cost = measure([*LEARN_BPE, "--tok-mode", mode], text)
        yield [f"raw, {mode} mode", "`learn-bpe`", *cells(cost)]
        cost = measure([*PYTHON, PYONMTTOK, mode, text, scratch / "codes"])
        yield ["", "pyonmttok", *cells(cost)]
    measure(["tokenize", "--mode", "aggressive"], text, tokens := scratch / "tokens")
    cost = measure([*LEARN_BPE, "--ties", "subword-nmt"], tokens)
    yield ["tokenized", "`learn-bpe --ties subword-nmt`", *cells(cost)]
    yield ["", "subword-nmt", *cells(measure([*PYTHON, SUBWORD_NMT], tokens))]
    cost = measure([*PYTHON, TOKENIZERS, tokens, start_symbols(tokens)])
    yield ["", "Hugging Face `tokenizers`", *cells(cost)]


def merge_rows(source: Path, scratch: Path) -> Iterator[list[str]]:
    """Compare whole codes files, learned from every tenth line."""
    text, tokens, ours, theirs = (scratch / name for name in ("text", "tokens", "ours", "theirs"))
    lines = source.read_bytes().decode().split("\n")[::10]
    # Outside space mode pyonmttok cuts a word at ZWJ and ZWNJ, and we do not.
    text.write_bytes("\n".join(x for x in lines if not {*x} & {"\u200c", "\u200d"}).encode())

    def row(peer: str) -> list[str]:
        if ours.read_bytes() != theirs.read_bytes():
            sys.exit(f"the codes differ from those of {peer}")
        merges = ours.read_bytes().count(b"\n") - 1
        return [peer, f"{merges:,}"]

    for mode in "space", "aggressive":
        measure([*LEARN_BPE, "--tok-mode", mode], text, ours)
        measure([*PYTHON, PYONMTTOK, mode, text, theirs])
        yield row(f"pyonmttok, {mode} mode")
    measure(["tokenize", "--mode", "aggressive"], text, tokens)
    measure([*LEARN_BPE, "--ties", "subword-nmt", "--tok-no-substitution"], tokens, ours)
    measure([*PYTHON, SUBWORD_NMT], tokens, theirs)
    yield row("subword-nmt")


def sutra_rows(data: Path, scratch: Path) -> Iterator[list[str]]:
    text, lexicon = scratch / "text", lexicon_path(data, "mr")
    text.write_text("\n".join(read_text(data, "raw/mr-*")), encoding="utf-8")
    shared = ["--size", 32000, "--tok-mode", "conservative"]
    baseline = measure(["learn-bpe", *shared], text)
    yield ["`learn-bpe`", *cells(baseline), "1.0"]
    for options in ["--no-segmenter"], [], ["--block"]:
        cost = measure(["learn-sutra", *shared, "--lexicon", lexicon, *options], text)
        name = " ".join(["learn-sutra", *options])
        yield [f"`{name}`", *cells(cost), f"{cost.cpu / baseline.cpu:.1f}"]


def main() -> None:
    tables = {
        "bpe": (bpe_rows, ["Input", "Learner", "CPU seconds", "Peak MB"]),
        "merges": (merge_rows, ["Peer", "Merges, all the same"]),
        "sutra": (sutra_rows, ["Command", "CPU seconds", "Peak MB", "Times `learn-bpe`"]),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("source", type=Path, help="a text, or the data folder for sutra")
    args = parser.parse_args()
    rows, header = tables[args.table]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(header, rows(args.source, Path(scratch)))


if __name__ == "__main__":
    main()
