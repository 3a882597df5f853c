"""fuzz.py transcript|records FOLDER [LIBFUZZER OPTION...]: look for tracebacks and hangs.

`transcript` sends bytes through the scanner and back into the transcript. `records` sends
them through the record reader and the stages that need no model. FOLDER keeps the inputs.
"""

import io
import sys
import tempfile
from collections import deque
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import atheris
import orjson

with atheris.instrument_imports(include=["morpipe"]):
    from morpipe.chat.extract import chat_extract
    from morpipe.chat.inject import chat_inject
    from morpipe.mor.mor2ud import mor2ud
    from morpipe.mor.ud2mor import ud2mor
    from morpipe.stream.errors import MorpipeError
    from morpipe.stream.reading import read_records
    from morpipe.stream.records import Record, Records, RecordStream
    from morpipe.taggers.realign import realign

EXAMPLE = Path(__file__).parents[2] / "examples/farm.cha"
SCRATCH = tempfile.TemporaryDirectory()
INPUT = Path(SCRATCH.name, "input")


def flat_trees(records: Records) -> RecordStream:
    """Stands in for a tagger."""
    for record in records:
        record["ud"] = [
            {"id": n + 1, "form": word, "upos": "NOUN", "head": min(n, 1), "word": n}
            for n, word in enumerate(record.get("words", []))
        ]
        yield record


def transcript() -> None:
    deque(mor2ud(chat_extract(INPUT, tiers=True, keep_existing=True)), 0)
    records = list(ud2mor(flat_trees(chat_extract(INPUT))))
    failed = sum("error" in record for record in records)
    summary = chat_inject(records, INPUT, comment=True, retokenize=True)
    if summary.utterances["failed"] != failed:
        raise AssertionError("chat-inject refused tiers that were made for it")


def records() -> None:
    chat_inject(ud2mor(realign(read_records([INPUT]))), EXAMPLE, partial=True, retokenize=True)


def seeds(target: str) -> list[bytes]:
    if target == "transcript":
        return [EXAMPLE.read_bytes(), b"@Options:\tCA\n*A:\t(a b) it's=\n%mor:\ta|b~c|d-E .\n"]
    tagged: list[Record] = list(ud2mor(flat_trees(chat_extract(EXAMPLE))))
    return [orjson.dumps(record) for record in tagged]


def main(target: str, folder: str, *options: str) -> None:
    work = {"transcript": transcript, "records": records}[target]

    def attempt(data: bytes) -> None:
        INPUT.write_bytes(data)
        sink = io.TextIOWrapper(io.BytesIO())
        with redirect_stdout(sink), redirect_stderr(io.StringIO()), suppress(MorpipeError):
            work()

    for number, seed in enumerate(seeds(target)):
        Path(folder, f"seed{number}").write_bytes(seed)
    atheris.Setup([sys.argv[0], folder, *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
