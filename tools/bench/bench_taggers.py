"""Time `morphotag` beside an earlier release and spaCy, on one core and on two.

    python -m tools.bench.bench_taggers DATA SPACY_PYTHON EARLIER_FILTERS

Every time is from start to finish. The programs of a comparison take turns, and the quickest run
of each counts; spaCy, which takes longest, runs once. It needs Linux and two cores, and fails if
a second core changes a byte.
"""

import filecmp
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from morpipe.chat.extract import chat_extract
from tools.measure import Cost, measure, print_table

CORPORA = {"Sarah": "chat/eng/brown-sarah", "Adam": "chat/eng/brown-adam", "ENNI": "clinical/enni"}
TRANSCRIPTS = {
    "Eve's first": "chat/eng/brown-eve/010600a.cha",
    "ENNI's 572": "clinical/enni/impaired/572.cha",
}
FOLDER_WORDS = 450_000
ROUNDS, SHORT_ROUNDS = 3, 9

Command = list[object]


class TaggerBench:
    def __init__(self, data: Path, spacy: str, earlier: Path, scratch: Path) -> None:
        self.data, self.scratch = data, scratch
        self.spacy: Command = [spacy, Path(__file__).with_name("plain_spacy.py")]
        self.now: Command = [sys.executable, "-P", "-m", "morpipe", "morphotag"]
        self.earlier: Command = ["env", f"PYTHONPATH={earlier}", *self.now]

    def one_process(self) -> Iterator[list[object]]:
        for name, folder in CORPORA.items():
            path, records = self.data / folder, self.scratch / "records"
            costs = self.in_turn(path, [[*it, "--jobs=1"] for it in (self.now, self.earlier)])
            now, then = (cost.cpu for cost in costs)
            measure(["chat-extract", path], stdout=records)
            spacy = measure(self.spacy, records).cpu
            profiler = [sys.executable, "-m", "tools.bench.time_network"]
            share = float(subprocess.check_output([*map(str, self.tagging(profiler, path, 0))]))
            words = count_words(path)
            times = f"{now:.2f}", f"{then:.2f}", f"{now / then:.0%}", f"{spacy / now:.1f}"
            yield [name, f"{words:,}", f"{words / now:,.0f}", *times, f"{share:.0%}"]

    def one_transcript(self) -> Iterator[list[object]]:
        for name, file in TRANSCRIPTS.items():
            now, then = self.in_turn(self.data / file, [self.now, self.earlier], SHORT_ROUNDS)
            words = count_words(self.data / file)
            yield [name, f"{words:,}", f"{now.wall:.3f}", f"{then.wall:.3f}"]

    def two_cores(self) -> Iterator[list[object]]:
        first, second, *_ = sorted(os.sched_getaffinity(0))
        pinned = [["taskset", "-c", cores, *self.now] for cores in (first, f"{first},{second}")]
        for name, path in ("a folder", self.large_folder()), ("one file", self.long_file()):
            one, two = self.in_turn(path, pinned)
            check_same(self.scratch / "0", self.scratch / "1")
            times = f"{one.wall:.2f}", f"{two.wall:.2f}", f"{one.wall / two.wall:.2f}"
            yield [name, f"{count_words(path):,}", *times, f"{max(one.peak_mb, two.peak_mb):.0f}"]

    def in_turn(self, path: Path, programs: list[Command], rounds: int = ROUNDS) -> list[Cost]:
        """The least time of each program, with its greatest memory."""
        costs = [
            [measure(self.tagging(program, path, n)) for n, program in enumerate(programs)]
            for _ in range(rounds)
        ]
        return [
            Cost(
                min(it.cpu for it in own), min(it.wall for it in own), max(it.peak_mb for it in own)
            )
            for own in zip(*costs, strict=True)
        ]

    def tagging(self, program: Command, path: Path, number: int) -> Command:
        """Into an empty folder. An utterance in another language might bring in a download."""
        shutil.rmtree(output := self.scratch / str(number), ignore_errors=True)
        return [*program, path, "-o", f"{output}/", "--lang=en", "--keep-going"]

    def large_folder(self) -> Path:
        """Many children's words, and not ten copies of Sarah's, so that the caches fill."""
        (folder := self.scratch / "folder").mkdir()
        words = 0
        for number, path in enumerate(sorted(self.data.glob("chat/eng/[bmps]*/**/*.cha"))):
            if words < FOLDER_WORDS:
                shutil.copy(path, folder / f"{number:03}.cha")
                words += count_words(path)
        return folder

    def long_file(self) -> Path:
        """All Sarah's and half of Adam's speech."""
        sarah, adam = (sorted((self.data / CORPORA[it]).glob("*.cha")) for it in ("Sarah", "Adam"))
        text = b"".join(path.read_bytes() for path in sarah + adam[::2])
        speech = b"".join(re.findall(rb"(?m)^\*.*\n(?:\t.*\n)*", text))
        (path := self.scratch / "long.cha").write_bytes(
            b"@Begin\n@Languages:\teng\n%b@End\n" % speech
        )
        return path


def count_words(path: Path) -> int:
    return sum(len(record.get("words", [])) for record in chat_extract(path))


def check_same(first: Path, second: Path) -> None:
    names = sorted({*os.listdir(first), *os.listdir(second)})
    if filecmp.cmpfiles(first, second, names, shallow=False)[0] != names:
        sys.exit("two cores gave other files than one")


def main(data: str, spacy: str, earlier: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with TemporaryDirectory() as scratch:
        bench = TaggerBench(Path(data), spacy, Path(earlier).resolve(), Path(scratch))
        header = ["`--jobs 1` on", "Words", "Words per CPU-second", "CPU-seconds", "Earlier"]
        header += ["Of earlier", "× spaCy", "In the network"]
        print_table(header, bench.one_process())
        print_table(["One transcript", "Words", "Seconds", "Earlier"], bench.one_transcript())
        header = ["The defaults on", "Words", "Seconds on one core", "On two", "× one core"]
        print_table([*header, "Peak MB of a process"], bench.two_cores())


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
