"""The user's own normalizer, a shell command that answers each line with one line."""

import subprocess
from itertools import islice

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted
from morpipe.stream.reading import decode


def run_normalizer(command: str, texts: list[str]) -> list[str]:
    """Run the command once over all the texts. One that holds newlines goes as several lines."""
    if not command or not texts:
        return texts
    given = "".join(f"{text}\n" for text in texts)
    done = subprocess.run(command, shell=True, input=given.encode(), stdout=subprocess.PIPE)
    if status := done.returncode:
        how = f"exited with status {status}" if status > 0 else f"was killed by signal {-status}"
        raise MorpipeError(f"--normalize-cmd {command!r} {how}")
    answer = decode(done.stdout, "the output of --normalize-cmd")
    lines = answer.removesuffix("\n").split("\n") if answer else []
    if len(lines) != (expected := given.count("\n")):
        raise MorpipeError(
            f"--normalize-cmd {command!r} wrote {counted(len(lines), 'line')} for {expected:,}",
            "it must write one line for each line that it reads",
        )
    rest = iter(lines)
    return ["\n".join(islice(rest, text.count("\n") + 1)) for text in texts]
