"""What holds for every command."""

import os
import pty
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from morpipe import __version__
from morpipe.commands import COMMANDS
from morpipe.commands.options.parser import parser_of

ROOT = Path(__file__).parent.parent
FILTERS = [
    *("fast-tag", "stanza-tag", "realign", "ud2mor", "mor2ud", "ud2conllu", "conllu2ud"),
    *("normalize", "tokenize", "detok"),
]


def test_the_table_lists_the_scripts_and_the_links():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    links = {path.name for path in (ROOT / "bin").iterdir()}
    assert set(scripts) == links == {"morpipe", *COMMANDS}


def test_morpipe_lists_the_commands(run):
    assert all(f"  {name} " in run().out for name in COMMANDS)
    assert run("nope").status == 2


@pytest.mark.parametrize("name", COMMANDS)
def test_help_opens_with_a_sentence_and_an_example(run, name):
    sentence, blank, label, example, *_ = run(name, "--help").out.splitlines()
    assert (sentence[-1], blank, label) == (".", "", "Example:")
    assert example.startswith("    ")
    assert run(name, "--version").out == f"morpipe {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_bad_usage_is_one_line(run, name):
    result = run(name, "--no-such-flag")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("name", FILTERS)
def test_empty_input_gives_empty_output(run, name):
    assert run(name) == (0, b"", "")


@pytest.mark.parametrize("name", [*FILTERS, "chat-extract", "ud2table", "ud2html", "ud2mlu"])
def test_a_missing_file_is_named(run, name):
    result = run(name, "absent")
    assert (result.status, result.err) == (3, f"{name}: absent: No such file or directory\n")


def test_a_terminal_on_stdin_gets_a_hint():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\x04")
    command = [sys.executable, "-m", "morpipe", "ud2mor"]
    result = subprocess.run(command, stdin=terminal, capture_output=True, text=True)
    assert (result.returncode, "Ctrl-D" in result.stderr) == (0, True)


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_knows_every_command(run, shell):
    script = run("--completion", shell).out
    assert all(f"_shtab_{name.replace('-', '_')}" in script for name in COMMANDS)


def test_every_released_flag_is_still_offered():
    for line in (ROOT / "tests/released/flags.txt").read_text().splitlines():
        name, *flags = line.split()
        offered = {flag for action in parser_of(name)._actions for flag in action.option_strings}
        assert set(flags) <= offered, name
