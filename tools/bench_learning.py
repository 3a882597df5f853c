"""Time learn-bpe beside its peers and compare their merges; time learn-sutra beside learn-bpe."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from indic import lexicon_bytes, read_text
from measure import Cost, measure, print_table

MERGES = 8000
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
    ours, theirs, tokens = scratch / "ours", scratch / "theirs", scratch / "tokens"
    learn_bpe, python = ["learn-bpe", "--size", MERGES], [sys.executable, "-X", "utf8", "-c"]

    def verdict() -> str:
        return "yes" if ours.read_bytes() == theirs.read_bytes() else "NO"

    for mode in "space", "aggressive":
        cost = measure([*learn_bpe, "--tok-mode", mode], text, ours)
        yield [f"raw, {mode} mode", "`learn-bpe`", *cells(cost), ""]
        cost = measure([*python, PYONMTTOK, mode, text, theirs])
        yield ["", "pyonmttok", *cells(cost), verdict()]
    measure(["tokenize", "--mode", "aggressive"], text, tokens)
    cost = measure([*learn_bpe, "--ties", "subword-nmt"], tokens, ours)
    yield ["tokenized", "`learn-bpe --ties subword-nmt`", *cells(cost), ""]
    yield ["", "subword-nmt", *cells(measure([*python, SUBWORD_NMT], tokens, theirs)), verdict()]
    cost = measure([*python, TOKENIZERS, tokens, start_symbols(tokens)])
    yield ["", "Hugging Face `tokenizers`", *cells(cost), "not compared"]


def sutra_rows(data: Path, scratch: Path) -> Iterator[list[str]]:
    text, lexicon = scratch / "text", scratch / "lexicon"
    text.write_text("\n".join(read_text(data, "raw/mr-*")), encoding="utf-8")
    lexicon.write_bytes(lexicon_bytes(data, "mr"))
    shared = ["--size", 32000, "--tok-mode", "conservative"]
    baseline = measure(["learn-bpe", *shared], text)
    yield ["`learn-bpe`", *cells(baseline), "1.0"]
    for options in ["--no-segmenter"], [], ["--block"]:
        cost = measure(["learn-sutra", *shared, "--lexicon", lexicon, *options], text)
        name = " ".join(["learn-sutra", *options])
        yield [f"`{name}`", *cells(cost), f"{cost.cpu / baseline.cpu:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learner", choices=["bpe", "sutra"])
    parser.add_argument("source", type=Path, help="a text for bpe, the data folder for sutra")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.learner == "bpe":
            header = ["Input", "Learner", "CPU seconds", "Peak MB", "Same file as ours"]
            print_table(header, bpe_rows(args.source, Path(scratch)))
        else:
            header = ["Command", "CPU seconds", "Peak MB", "Times `learn-bpe`"]
            print_table(header, sutra_rows(args.source, Path(scratch)))


if __name__ == "__main__":
    main()
