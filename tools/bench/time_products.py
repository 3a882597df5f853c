"""The seconds that `fast-tag --no-cache` spends on products of matrices, by the runtime's profiler.

python -m tools.bench.time_products records.jsonl
"""

import json
import sys
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from morpipe.stream.reading import read_records
from morpipe.taggers.fast.fast_tag import fast_tag
from morpipe.taggers.fast.onnx_runtime import runtime


def main(records: str) -> None:
    sessions, open_session = [], runtime().InferenceSession

    def profiled(model: bytes, options: Any, providers: Any) -> Any:
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/{len(sessions)}"
        sessions.append(open_session(model, options, providers))
        return sessions[-1]

    with TemporaryDirectory() as folder, patch.object(runtime(), "InferenceSession", profiled):
        deque(fast_tag(read_records(records), cache=False), maxlen=0)
        events = [e for it in sessions for e in json.loads(Path(it.end_profiling()).read_text())]
    products = (e for e in events if e["args"].get("op_name") == "MatMulIntegerToFloat")
    print(sum(event["dur"] for event in products) / 1e6)


if __name__ == "__main__":
    main(*sys.argv[1:])
