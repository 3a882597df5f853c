"""bench_chat.py FOLDER: the speed, start-up, memory and growth of the stages around a tagger."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.measure import Cost, measure, print_table

STAGES = ("chat-extract", "ud2mor", "chat-inject")
SENTENCE = "the dog <isn't a> [//] isn't the cat's best friend [!] , is he"  # ten items


def costs(source: Path, runs: int = 2) -> dict[str, Cost]:
    """The cheapest run of each stage on a folder. The tagger between them is not timed."""
    words, trees, tiers, out = (source.with_suffix(f".{kind}") for kind in ("a", "b", "c", "out"))

    def inject() -> Cost:
        shutil.rmtree(out, ignore_errors=True)
        return measure(["chat-inject", source, "-o", out], tiers)

    extract = min(measure(["chat-extract", source], stdout=words) for _ in range(runs))
    measure(["fast-tag"], words, trees)
    spell = min(measure(["ud2mor"], trees, tiers) for _ in range(runs))
    return dict(zip(STAGES, (extract, spell, min(inject() for _ in range(runs))), strict=True))


def invented(scratch: Path, utterances: int, sentences: int) -> dict[str, Cost]:
    folder = scratch / f"{utterances}x{sentences}"
    folder.mkdir()
    with open(folder / "f.cha", "w") as file:
        file.write("@Begin\n@Languages:\teng\n")
        file.writelines([f"*CHI:\t{' '.join([SENTENCE] * sentences)} .\n"] * utterances)
    return costs(folder)


def rows(corpus: Path, scratch: Path) -> Iterator[list[str]]:
    for copy in range(10):
        shutil.copytree(corpus, scratch / "tenfold" / str(copy), copy_function=shutil.copyfile)
    once, tenfold = costs(scratch / "tenfold" / "0", 1), costs(scratch / "tenfold", 1)
    with open(scratch / "tenfold.a") as records:
        utterances = sum(1 for _ in records)
    start = invented(scratch, 1, 1)
    short, long = invented(scratch, 100, 10), invented(scratch, 100, 100)
    few, many = invented(scratch, 1_000, 1), invented(scratch, 10_000, 1)
    for stage in STAGES:
        yield [
            f"`{stage}`",
            f"{utterances / tenfold[stage].cpu:,.0f}",
            f"{start[stage].wall:.2f} s",
            f"{once[stage].peak_mb:.0f}, {tenfold[stage].peak_mb:.0f}",
            f"{long[stage].cpu / short[stage].cpu:.1f}",
            f"{many[stage].cpu / few[stage].cpu:.1f}",
        ]


def main(corpus: str) -> None:
    header = [
        "Command",
        "Utterances per CPU-second",
        "Start-up",
        "Peak MB at 1×, 10× the corpus",
        "Time × for 10× the words",
        "Time × for 10× the utterances",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(header, rows(Path(corpus), Path(scratch)))


if __name__ == "__main__":
    main(*sys.argv[1:])
