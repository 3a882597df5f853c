"""Run the README's tour here and on another platform, and compare every byte.

    python -m tools.eval.check_tour 'wine Scripts/{}.exe' --windows

The launcher is a shell command, in which {} stands for the name of one of morpipe's. Both
sides work in a folder with spaces and accents in its name. Steps that need Stanza are left
out, since the other side has the light install.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from difflib import diff_bytes, unified_diff
from pathlib import Path

from morpipe.commands import COMMANDS
from tools.manual import console_steps

ROOT = Path(__file__).parents[2]
FOLDER = "Zoë et André"
BEYOND_THE_TOUR = [
    f"cp -r examples/corpus '{FOLDER}' && morphotag '{FOLDER}' --in-place",
    f"chat-extract --tiers '{FOLDER}' | mor2ud | ud2table",
    "morphotag examples/corpus --jobs 2 -o jobs",
    "chat-extract examples/farm.cha | fast-tag --confidence",
    "seq 5000 | tokenize --nparallel 2 --segment-numbers",
    "seq 500000 | tokenize | head -1",
    "(echo 'one line'; sleep 2; echo 'and a late one') | fast-tag --lang en | ud2conllu",
    "ud2mor 'né.jsonl'; echo $?",
]
# As a POSIX shell has them, and as they are typed on Windows.
WINDOWS_WAYS = [
    ("morphotag examples/corpus/02*.cha -o some", "morphotag 'examples\\corpus\\02*.cha' -o some"),
    ("morphotag examples/farm.cha -o new/", "morphotag 'examples\\farm.cha' -o 'new\\'"),
    (
        "chat-extract examples/farm.cha | fast-tag | ud2mor",
        "cmd 'chat-extract examples\\farm.cha | fast-tag | ud2mor'",
    ),
]


class Side:
    """A copy of the examples, and a script for each command that starts it through a launcher."""

    def __init__(self, home: Path, launcher: str) -> None:
        self.folder = home / FOLDER
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        self.scripts = home / "bin"
        self.scripts.mkdir()
        for name in ["morpipe", *COMMANDS]:
            self.add_script(name, launcher.format(name))

    def add_script(self, name: str, command: str) -> None:
        # Wine's programs work with pipes, but not with every kind of file.
        script = self.scripts / name
        script.write_text(f'#!/bin/bash\ncat | {command} "$@" | cat\nexit ${{PIPESTATUS[1]}}\n')
        script.chmod(0o755)

    def run(self, step: str) -> tuple[int, bytes, bytes, dict[Path, bytes]]:
        path = f"{self.scripts}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "-c", step],
            cwd=self.folder,
            env=os.environ | {"PATH": path},
            input=b"",
            capture_output=True,
        )
        files = (file for file in self.folder.rglob("*") if file.is_file())
        contents = {file.relative_to(self.folder): content_of(file) for file in files}
        return done.returncode, done.stdout, done.stderr.replace(b"\r\n", b"\n"), contents


def content_of(file: Path) -> bytes:
    """A picture's bytes depend on the platform's zlib, so only its header counts."""
    return file.read_bytes()[: 24 if file.suffix == ".png" else None]


def differences(ours: bytes, theirs: bytes) -> list[bytes]:
    return list(diff_bytes(unified_diff, ours.split(b"\n"), theirs.split(b"\n"), n=0))[2:][-4:]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("launcher")
    parser.add_argument("--windows", action="store_true", help="try Windows' own ways too")
    args = parser.parse_args()
    tour = [step for step, _ in console_steps(ROOT / "README.md") if "stanza" not in step]
    steps = [(step, step) for step in tour + BEYOND_THE_TOUR] + WINDOWS_WAYS * args.windows
    differing = 0
    with tempfile.TemporaryDirectory() as scratch:
        here = Side(Path(scratch, "here"), f"{sys.executable} -P -m morpipe {{}}")
        there = Side(Path(scratch, "there"), args.launcher)
        there.add_script("cmd", "wine cmd /c")
        for ours, theirs in steps:
            expected, found = here.run(ours), there.run(theirs)
            same = found == expected and not found[0]
            print("same   " if same else "DIFFERS", theirs, flush=True)
            if not same:
                differing += 1
                print(f"  status {expected[0]} here, {found[0]} there")
                for line in differences(expected[1] + expected[2], found[1] + found[2]):
                    print(" ", line.decode(errors="replace")[:200])
                print("  files:", *{name for name, _ in expected[3].items() ^ found[3].items()})
                shutil.rmtree(there.folder)
                shutil.copytree(here.folder, there.folder)
    print(f"{len(steps) - differing} of {len(steps)} steps gave the same bytes")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())
