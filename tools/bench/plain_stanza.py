"""The bundled models in a plain `stanza.Pipeline`, which benchmarks compare our taggers with.

chat-extract corpus | python -m tools.bench.plain_stanza
"""

import sys

import orjson
import torch
from more_itertools import chunked

from morpipe.stream.terminators import plain_terminator
from morpipe.taggers.stanza.model_files import bundled_files
from morpipe.taggers.stanza.pipeline import open_pipeline

UTTERANCES_A_CALL = 1600  # about as many as stanza-tag takes


def main() -> None:
    torch.set_num_threads(1)
    pipeline = open_pipeline(bundled_files("eng"))
    records = (record for record in map(orjson.loads, sys.stdin.buffer) if record.get("words"))
    for batch in chunked(records, UTTERANCES_A_CALL):
        texts = [" ".join([*one["words"], plain_terminator(one.get("end", "."))]) for one in batch]
        for sentence in pipeline(texts).sentences:
            sys.stdout.buffer.write(orjson.dumps(sentence.to_dict()) + b"\n")


if __name__ == "__main__":
    main()
