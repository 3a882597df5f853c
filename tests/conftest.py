import io
import sys
import tempfile
from typing import NamedTuple

import orjson
import pytest
from hypothesis import settings

from morpipe import cli
from morpipe.stream.messages import speaking_as

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def records(self):
        return [orjson.loads(line) for line in self.data.splitlines()]


def run_command(*argv, stdin=b""):
    if isinstance(stdin, Result):
        stdin = stdin.data
    elif isinstance(stdin, str):
        stdin = stdin.encode()
    elif isinstance(stdin, list):
        stdin = b"".join(orjson.dumps(record) + b"\n" for record in stdin)
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile("w+", encoding="utf-8") as target,
        pytest.MonkeyPatch.context() as patch,
    ):
        source.write(stdin)
        source.seek(0)
        patch.setattr(sys, "stdin", source)
        patch.setattr(sys, "stdout", target)
        patch.setattr(sys, "stderr", errors := io.StringIO())
        try:
            status = cli.run([str(argument) for argument in argv])
        except SystemExit as stop:  # --help and --version
            status = stop.code
        target.seek(0)
        return Result(status, target.buffer.read(), errors.getvalue())


@pytest.fixture(scope="session")
def run():
    """Run a command in this process. `stdin` is bytes, text, records or an earlier result."""
    return run_command


@pytest.fixture
def capsys(capsys):
    """With messages on stderr, as a command has them."""
    with speaking_as("morpipe"):
        yield capsys
