"""Time our two taggers, a plain Stanza pipeline and spaCy on one corpus, in one thread each.

    python -m tools.bench.bench_taggers CORPUS LARGER_CORPUS SPACY_PYTHON

Start-up is the cost of one utterance, and is taken off the other times. Memory is measured
again on ten times as many words, from the larger corpus, so that the caches fill.
"""

import json
import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.measure import measure, print_table

TOOLS = Path(__file__).parent
OURS = ("fast-tag", "stanza-tag")


def write_head(source: Path, target: Path, limit: int) -> int:
    """Copy records until they hold so many words, and say how many they hold."""
    words = 0
    with source.open("rb") as lines, target.open("wb") as head:
        for line in lines:
            head.write(line)
            if (words := words + len(json.loads(line).get("words", []))) >= limit:
                break
    return words


def speeds(folder: Path, words: int, spacy: str) -> Iterator[list[object]]:
    commands: dict[str, list[object]] = {
        "plain `stanza.Pipeline`": [sys.executable, TOOLS / "plain_stanza.py"],
        "spaCy `en_core_web_sm`": [spacy, TOOLS / "plain_spacy.py"],
    }
    for name in reversed(OURS):
        commands[f"`{name} --no-cache`"] = [name, "--lang=en", "--no-cache"]
        commands[f"`{name}`"] = [name, "--lang=en"]
    rates: list[float] = []
    for name, command in commands.items():
        start = min(measure(command, folder / "one") for _ in range(2))
        whole = measure(command, folder / "corpus")
        rates.append(rate := words / (whole.cpu - start.cpu))
        ratios = [f"{rate / peer:.1f}" for peer in rates[:2]]
        yield [name, f"{rate:,.0f}", *[*ratios, ""][:2], f"{start.cpu:.1f}", f"{whole.peak_mb:.0f}"]


def whole_runs(folder: Path, corpus: str) -> Iterator[list[object]]:
    for name in OURS:
        source, target = shlex.quote(corpus), shlex.quote(str(folder / name))
        chain = (
            f"chat-extract {source} | {name} --lang=en | ud2mor | chat-inject {source} -o {target}"
        )
        cost = measure(["bash", "-o", "pipefail", "-c", f"{chain} --keep-going"])
        peak = measure([name, "--lang=en", "--force-lang"], folder / "tenfold").peak_mb
        yield [f"`{name}`", f"{cost.wall:.1f}", f"{cost.cpu:.1f}", f"{peak:.0f}"]


def main(corpus: str, larger: str, spacy: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure(["chat-extract", corpus], stdout=folder / "all")
        words = write_head(folder / "all", folder / "corpus", sys.maxsize)
        write_head(folder / "all", folder / "one", 1)
        measure(["chat-extract", larger], stdout=folder / "all")
        tenfold = write_head(folder / "all", folder / "tenfold", 10 * words)
        print(f"{words:,} words\n")
        header = ["Tagger", "Words per CPU-second", "× plain", "× spaCy", "Start-up, s", "Peak MB"]
        print_table(header, speeds(folder, words, spacy))
        header = ["Four commands with", "Wall s", "CPU s", f"Tagger's peak MB on {tenfold:,} words"]
        print_table(header, whole_runs(folder, corpus))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
