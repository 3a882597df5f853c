"""Run `morphotag`, and print the share of its CPU time that ONNX Runtime took.

python -m tools.bench.time_network CORPUS -o TAGGED
"""

import atexit
import sys
from time import process_time
from typing import Any
from unittest.mock import patch

from morpipe.cli import main as run_command
from morpipe.taggers.fast.onnx_runtime import runtime


def main(*arguments: str) -> None:
    session, seconds = runtime().InferenceSession, 0.0
    run = session.run

    def timed(*inputs: Any) -> Any:
        nonlocal seconds
        start = process_time()
        outputs = run(*inputs)
        seconds += process_time() - start
        return outputs

    sys.argv = ["morphotag", "--jobs=1", *arguments]
    atexit.register(lambda: print(seconds / process_time()))
    with patch.object(session, "run", timed):
        run_command()


if __name__ == "__main__":
    main(*sys.argv[1:])
