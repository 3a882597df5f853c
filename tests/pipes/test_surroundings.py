"""A command whose streams, memory, packages or time are taken away says so in one line."""

import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

FARM = shlex.quote(str(Path(__file__).parents[2] / "examples/farm.cha"))


@pytest.fixture
def shell(tmp_path):
    def shell(line, before=""):
        """`m` is morpipe, in a Python that has first run `before`."""
        script = shlex.quote(f"{before}\nfrom morpipe.cli import main; main()")
        define = f'm() {{ exec {shlex.quote(sys.executable)} -c {script} "$@"; }}'
        done = subprocess.run(
            ["bash", "-c", f"{define}; {line}"], cwd=tmp_path, input=b"", capture_output=True
        )
        return done.returncode, done.stderr.decode()

    return shell


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"m chat-extract {FARM} >&-", "chat-extract: stdout: closed"),
        ("m ud2mor <&-", "ud2mor: stdin: closed"),
        ("m tokenize <&-", "tokenize: stdin: closed"),
        ("m ud2mor --help >&-", "ud2mor: stdout: closed"),
        ("m ud2table --keep-going >/dev/full", "ud2table: stdout: cannot be written"),
        (f"m morphotag {FARM} --keep-going >/dev/full", "morphotag: stdout: cannot be written"),
    ],
)
def test_a_stream_is_closed_or_full(shell, line, said):
    if "/dev/full" in line and not Path("/dev/full").exists():
        pytest.skip("no /dev/full here")
    status, errors = shell(line)
    assert (status, errors.splitlines()[-1].startswith(said)) == (3, True), errors
    assert "Traceback" not in errors


def test_streams_that_are_not_used_may_be_closed(shell, tmp_path, run):
    assert shell(f"m morphotag {FARM} -o f.cha <&- >&- 2>&-") == (0, "")
    assert (tmp_path / "f.cha").read_bytes() == run("morphotag", *shlex.split(FARM)).data


@pytest.mark.parametrize("target", ["loop", "loop/f.cha"])
def test_output_at_a_link_to_itself(shell, target):
    status, errors = shell(f"ln -s loop loop; m morphotag {FARM} -o {target} --keep-going")
    assert status != 0
    assert errors.startswith("morphotag: loop") and "Traceback" not in errors


def test_out_of_memory(shell):
    greedy = "import orjson; orjson.loads = lambda line: bytes(1 << 60)"
    status, errors = shell("m ud2mor <<< {}", greedy)
    assert (status, errors.count("\n"), "ud2mor: out of memory" in errors) == (3, 1, True)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_while_writing_leaves_no_draft(shell, tmp_path, how):
    heeded = "signal.default_int_handler" if how == signal.SIGINT else "signal.SIG_DFL"
    interrupt = (
        f"import os, signal; signal.signal({how:d}, {heeded})\n"
        f"os.fsync = lambda _: signal.raise_signal({how:d})"
    )
    assert shell(f"m morphotag {FARM} -o f.cha", interrupt) == (-how, "")
    assert list(tmp_path.iterdir()) == []


WITHOUT_TORCH = "import sys; sys.modules.update(torch=None, stanza=None)"


def test_stanza_tag_says_what_it_lacks(shell):
    status, errors = shell("m stanza-tag --lang en <<< hello", WITHOUT_TORCH)
    assert (status, errors.count("\n")) == (3, 1)
    assert "which is not installed; add it with pip install" in errors


def test_the_fast_tagger_needs_no_torch(shell):
    assert shell(f"m morphotag {FARM} -o f.cha", WITHOUT_TORCH)[0] == 0


def test_exit_handlers_run_and_are_heard(shell):
    before = "import atexit; atexit.register(print, 'bye', end='')"
    assert shell("m ud2mor >&2", before) == (0, "bye")
