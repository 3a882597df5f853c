"""ONNX Runtime as morpipe uses it: with no telemetry, and with no threads of its own.

It runs on the CPU alone, since the other providers have no kernel for our integer products.
"""

import os
from contextlib import suppress
from functools import cache
from typing import Any

_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"


def open_session(model: bytes) -> Any:
    options = runtime().SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = runtime().GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # shapes hardly recur
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.log_severity_level = 4  # what goes wrong is raised as well
    return runtime().InferenceSession(model, options, ["CPUExecutionProvider"])


@cache
def runtime() -> Any:
    """Unless told otherwise as it loads, it stores an identifier and reports to Microsoft."""
    was_set = _NO_TELEMETRY in os.environ
    os.environ.setdefault(_NO_TELEMETRY, "1")
    try:
        import onnxruntime
    finally:
        if not was_set:
            del os.environ[_NO_TELEMETRY]
    onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable
    # With an arena each, the sessions would take more memory and find less of it in the cache.
    kinds = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    memory = onnxruntime.OrtMemoryInfo("Cpu", kinds[0], 0, kinds[1])
    with suppress(RuntimeError):  # our host has made one already
        onnxruntime.create_and_register_allocator(memory, onnxruntime.OrtArenaCfg({}))
    return onnxruntime
