"""Time `morphotag` and the taggers beside spaCy, plain Stanza and an earlier morpipe.

    python -m tools.bench.bench_taggers ENGLISH_CORPORA SPACY_PYTHON EARLIER_FILTERS

All run in one thread. Start-up is the cost of one utterance, and is taken off where a rate is
given. The programs of a comparison take turns, and the quickest run of each counts.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from morpipe.chat.extract import chat_extract
from tools.measure import ROUNDS, measure, print_table, quickest

ONE_UTTERANCE = "@UTF8\n@Begin\n@Languages:\teng\n*CHI:\tI want more cookies .\n@End\n"
STANZA_WORDS = 2000  # Stanza would take minutes over all

Command = list[object]


class RecordFile(NamedTuple):
    """A file of records."""

    path: Path
    words: int


class TaggerBench:
    def __init__(self, corpora: Path, spacy: str, earlier: str, scratch: Path) -> None:
        self.corpora, self.scratch = corpora, scratch
        self.spacy: Command = [spacy, Path(__file__).with_name("plain_spacy.py")]
        self.earlier: Command = [
            "env",
            f"PYTHONPATH={earlier}",
            sys.executable,
            "-P",
            "-m",
            "morpipe",
        ]
        (scratch / "one.cha").write_text(ONE_UTTERANCE)
        self.one = self.extracted(scratch / "one.cha")
        self.sarah = self.extracted(corpora / "brown-sarah")

    def start_to_finish(self) -> Iterator[list[object]]:
        for name, path, whose in (
            ("one utterance", self.scratch / "one.cha", "whole"),
            ("Eve's first transcript", self.corpora / "brown-eve/010600a.cha", "whole"),
            ("Sarah's transcripts", self.corpora / "brown-sarah", "parsing"),
        ):
            records = self.extracted(path).path
            rounds = [
                (
                    measure(self.morphotag(path)).cpu,
                    measure(self.morphotag(path, *self.earlier)).cpu,
                    measure(self.spacy, records).cpu,
                    measure(self.spacy, self.one.path).cpu if whose == "parsing" else 0,
                )
                for _ in range(ROUNDS)
            ]
            now, then, peer, start = map(min, zip(*rounds, strict=True))
            costs = [f"{now:.2f}", f"{then:.2f}", f"{peer - start:.2f} ({whose})"]
            yield [name, *costs, *(f"{cpu / now:.1f}" for cpu in (then, peer - start))]

    def fast_rates(self) -> Iterator[list[object]]:
        distinct = self.sample("distinct", without_repeats(self.sarah.path))
        taggers: dict[str, Command] = {
            "spaCy `en_core_web_sm`": self.spacy,
            "`fast-tag --no-cache`, earlier": [*self.earlier, "fast-tag", "--no-cache"],
            "`fast-tag --no-cache`": ["fast-tag", "--no-cache"],
            "`fast-tag`": ["fast-tag"],
        }
        starts = quickest(taggers.values(), self.one.path)
        for name, sample in ("all", self.sarah), ("distinct", distinct):
            wholes = quickest(taggers.values(), sample.path)
            seconds = [whole - start for whole, start in zip(wholes, starts, strict=True)]
            for tagger, cpu in zip(taggers, seconds, strict=True):
                rate = f"{sample.words / cpu:,.0f}"
                yield [tagger, f"{name}: {sample.words:,} words", rate, f"{seconds[0] / cpu:.1f}"]

    def stanza_rates(self) -> Iterator[list[object]]:
        sample = self.sample("few", self.sarah.path.read_bytes().splitlines(), STANZA_WORDS)
        commands: dict[str, Command] = {
            "plain `stanza.Pipeline`": [sys.executable, "-m", "tools.bench.plain_stanza"],
            "`stanza-tag --no-cache`": ["stanza-tag", "--no-cache"],
            "`stanza-tag`": ["stanza-tag"],
        }
        start = measure(["stanza-tag"], self.one.path).cpu  # the same imports and weights for all
        for name, command in commands.items():
            cost = measure(command, sample.path)
            rate = sample.words / (cost.cpu - start)
            yield [name, f"{rate:,.0f}", f"{start:.1f}", f"{cost.peak_mb:.0f}"]

    def memory(self) -> Iterator[list[object]]:
        """Many children's words, and not ten copies of Sarah's, so that the caches fill."""
        tenfold, words = self.scratch / "tenfold", 0
        tenfold.mkdir()
        for number, path in enumerate(sorted(self.corpora.glob("[bmps]*/**/*.cha"))):
            if words < 10 * self.sarah.words:
                shutil.copy(path, tenfold / f"{number}.cha")
                words += count_words(path)
        sarah = self.corpora / "brown-sarah", self.sarah.words
        for folder, size, jobs in (*sarah, 1), (tenfold, words, 1), (tenfold, words, 2):
            # An utterance in another language would bring in Stanza, and a download.
            cost = measure([*self.morphotag(folder), "--lang=en", f"--jobs={jobs}"])
            yield [f"{size:,}", jobs, f"{cost.cpu:.1f}", f"{cost.wall:.1f}", f"{cost.peak_mb:.0f}"]

    def product_share(self) -> float:
        command = [sys.executable, "-m", "tools.bench.time_products", self.sarah.path]
        return float(subprocess.check_output(command))

    def morphotag(self, path: Path, *program: object) -> Command:
        """With an empty folder for its output."""
        shutil.rmtree(self.scratch / "out", ignore_errors=True)
        return [*program, "morphotag", path, "-o", f"{self.scratch}/out/", "--keep-going"]

    def extracted(self, path: Path) -> RecordFile:
        return self.sample(path.stem, subprocess.check_output(["chat-extract", path]).splitlines())

    def sample(self, name: str, lines: Iterable[bytes], most: int = sys.maxsize) -> RecordFile:
        path, words = self.scratch / f"{name}.jsonl", 0
        with path.open("wb") as file:
            for line in lines:
                if words < most:
                    file.write(line + b"\n")
                    words += len(json.loads(line).get("words", []))
        return RecordFile(path, words)


def without_repeats(path: Path) -> Iterable[bytes]:
    records = ((json.loads(line), line) for line in path.read_bytes().splitlines())
    return {(record["text"], record.get("end")): line for record, line in records}.values()


def count_words(transcript: Path) -> int:
    return sum(len(record.get("words", [])) for record in chat_extract(transcript))


def main(corpora: str, spacy: str, earlier: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with TemporaryDirectory() as scratch:
        bench = TaggerBench(Path(corpora), spacy, os.path.abspath(earlier), Path(scratch))
        header = ["`morphotag` on", "CPU-seconds", "Earlier", "spaCy", "× earlier", "× spaCy"]
        print_table(header, bench.start_to_finish())
        header = ["Tagger", "Sarah's utterances", "Words per CPU-second", "× spaCy"]
        print_table(header, bench.fast_rates())
        print(f"Matrix products are {bench.product_share():.0%} of `fast-tag --no-cache`.\n")
        header = ["`morphotag` on words", "`--jobs`", "CPU s", "Wall s", "Peak MB of a process"]
        print_table(header, bench.memory())
        header = [f"On {STANZA_WORDS:,} words", "Words per CPU-second", "Start-up, s", "Peak MB"]
        print_table(header, bench.stanza_rates())


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
