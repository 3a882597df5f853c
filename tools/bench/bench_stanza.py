"""Time `stanza-tag` beside a plain Stanza pipeline, in one thread and net of start-up.

python -m tools.bench.bench_stanza TRANSCRIPT
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from morpipe.chat.extract import chat_extract
from tools.measure import measure, print_table

COMMANDS = {
    "plain `stanza.Pipeline`": [sys.executable, "-m", "tools.bench.plain_stanza"],
    "`stanza-tag --no-cache`": ["stanza-tag", "--no-cache"],
    "`stanza-tag`": ["stanza-tag"],
}


def rates(transcript: str, scratch: Path) -> Iterator[list[object]]:
    records = [record for record in chat_extract(transcript) if record["words"]]
    for name, sample in ("one", records[:1]), ("all", records):
        (scratch / name).write_bytes(b"\n".join(map(orjson.dumps, sample)))
    words = sum(len(record["words"]) for record in records)
    start = measure(["stanza-tag"], scratch / "one").cpu  # the same imports and weights for all
    for name, command in COMMANDS.items():
        cost = measure(command, scratch / "all")
        rate = words / (cost.cpu - start)
        yield [name, f"{words:,}", f"{rate:,.0f}", f"{start:.1f}", f"{cost.peak_mb:.0f}"]


def main(transcript: str) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with TemporaryDirectory() as scratch:
        header = ["Tagger", "Words", "Words per CPU-second", "Start-up, s", "Peak MB"]
        print_table(header, rates(transcript, Path(scratch)))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
