"""The share of `fast-tag --no-cache` that is products of matrices, by the runtime's profiler.

python -m tools.bench.time_products records.jsonl
"""

import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from unittest.mock import patch

from morpipe.stream.reading import read_records
from morpipe.stream.writing import write_records
from morpipe.taggers.fast.fast_tag import FastLoader
from morpipe.taggers.fast.onnx_runtime import runtime
from morpipe.taggers.tagging import TaggingSettings, TaggingStage


def tagging_seconds(records: str) -> float:
    """Net of start-up."""
    settings = TaggingSettings(cache=False)
    tagging = TaggingStage(FastLoader(settings, []), settings)
    next(tagging.stream([{"text": "hi", "lang": "eng"}]))
    start = perf_counter()
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        write_records(tagging.stream(read_records(records)))
    return perf_counter() - start


def product_seconds(records: str) -> float:
    """In a run of their own, since the profiler slows all the rest."""
    sessions, open_session = [], runtime().InferenceSession

    def profiled(model: bytes, options: Any, providers: Any) -> Any:
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/{len(sessions)}"
        sessions.append(open_session(model, options, providers))
        return sessions[-1]

    with TemporaryDirectory() as folder, patch.object(runtime(), "InferenceSession", profiled):
        tagging_seconds(records)
        events = [e for it in sessions for e in json.loads(Path(it.end_profiling()).read_text())]
    return sum(e["dur"] for e in events if e["args"].get("op_name") == "MatMulIntegerToFloat") / 1e6


if __name__ == "__main__":
    whole = tagging_seconds(sys.argv[1])
    print(product_seconds(sys.argv[1]) / whole)
