"""Whatever stops a run under --in-place, every file is wholly old or wholly new."""

import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/farm.cha"
MORPIPE = [sys.executable, "-m", "morpipe"]
FILES = 2000  # more than the pipes and a tagger's batch hold, so every stage is still at work


@pytest.fixture(scope="module")
def new(run):
    return run("morphotag", EXAMPLE).data


def heed_ctrl_c():
    """A shell's background job, as this test may be, passes on an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(stages):
    processes = []
    for stage in stages:
        source = processes[-1].stdout if processes else subprocess.DEVNULL
        pipes = {"stdin": source, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        processes.append(subprocess.Popen([*MORPIPE, *stage], preexec_fn=heed_ctrl_c, **pipes))
        if len(processes) > 1:
            source.close()
    return processes


@pytest.mark.parametrize(
    ("victim", "how"), [*((stage, signal.SIGKILL) for stage in range(4)), (1, signal.SIGINT)]
)
def test_a_stage_is_killed(tmp_path, new, victim, how):
    paths = [Path(shutil.copy(EXAMPLE, tmp_path / f"{n:04}.cha")) for n in range(FILES)]
    processes = start(
        [
            ["chat-extract", tmp_path],
            ["fast-tag"],
            ["ud2mor"],
            ["chat-inject", tmp_path, "--in-place", "--keep-going"],
        ]
    )
    while paths[0].read_bytes() != new:
        assert processes[-1].poll() is None
        time.sleep(0.005)
    processes[victim].send_signal(how)

    said = processes[-1].communicate()[1] + b"".join(p.stderr.read() for p in processes[:-1])
    assert [process.wait() for process in processes][victim] == -how
    assert processes[-1].returncode == (-how if victim == 3 else 3)
    assert b"Traceback" not in said
    assert {path.read_bytes() for path in paths} == {EXAMPLE.read_bytes(), new}


@pytest.mark.parametrize("victim", ["parent", "worker"])
def test_a_process_of_morphotag_is_killed(tmp_path, new, victim):
    paths = [Path(shutil.copy(EXAMPLE, tmp_path / f"{n:04}.cha")) for n in range(FILES)]
    [parent] = start([["morphotag", tmp_path, "--in-place", "--jobs=2"]])
    while paths[0].read_bytes() != new:
        assert parent.poll() is None
        time.sleep(0.005)
    (parent if victim == "parent" else psutil.Process(parent.pid).children()[-1]).kill()

    said = parent.communicate()[1]  # which ends only when every worker has
    assert parent.returncode == (-signal.SIGKILL if victim == "parent" else 3)
    assert "Traceback" not in said.decode()
    assert (b"a worker process died" in said) == (victim == "worker")
    assert {path.read_bytes() for path in paths} == {EXAMPLE.read_bytes(), new}


def test_a_write_fails_halfway(tmp_path, run):
    path = Path(shutil.copy(EXAMPLE, tmp_path))
    records = run("ud2mor", stdin=run("fast-tag", stdin=run("chat-extract", tmp_path)))
    result = subprocess.run(
        [*MORPIPE, "chat-inject", tmp_path, "--in-place"],
        input=records.data,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [path])
    assert path.read_bytes() == EXAMPLE.read_bytes()
    assert b"farm.cha: cannot be written: File too large" in result.stderr
