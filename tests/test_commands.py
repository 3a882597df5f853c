"""What holds for every command."""

import os
import pty
import subprocess
import sys
import tomllib
from argparse import SUPPRESS
from pathlib import Path

import pytest

import morpipe
from morpipe import __version__
from morpipe.commands import COMMANDS, function_of
from morpipe.commands.options.parser import FILE_METAVARS, parser_of
from morpipe.stream.arguments import parameters_of
from morpipe.stream.errors import UsageError

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests/released"
ABOUT_THE_SHELL = {"--help", "--version", "--from", "--to", "--bom", "--keep-going"}
ABOUT_THE_SHELL |= {"--differences", "--total"}  # which part of a result is printed
FILTERS = [
    *("fast-tag", "stanza-tag", "realign", "ud2mor", "mor2ud", "ud2conllu", "conllu2ud"),
    *("normalize", "tokenize", "detok"),
]


def test_make_commands_has_been_run():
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


@pytest.mark.parametrize("listing", sorted(RELEASED.glob("flags*.txt")), ids=lambda p: p.name)
def test_every_released_flag_is_still_offered(listing):
    for line in listing.read_text().splitlines():
        name, *flags = line.split()
        offered = {flag for action in parser_of(name)._actions for flag in action.option_strings}
        assert set(flags) <= offered, name


def options_of(name):
    return [action for action in parser_of(name)._actions if action.option_strings]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_a_keyword_of_the_public_function(name):
    function = getattr(morpipe, name.replace("-", "_"))
    assert function is function_of(name)
    shown = [it for it in options_of(name) if it.help != SUPPRESS]
    dests = {it.dest for it in shown if not ABOUT_THE_SHELL & set(it.option_strings)}
    keywords = parameters_of(function).keys()  # `call` would pass over any other option
    assert [it for it in dests if not {it, it.removeprefix("no_")} & keywords] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_repeated_file_option_drops_no_file(name):
    for action in options_of(name):
        assert action.metavar not in ("DIR", "TSV", "CSV", "JSON", "LEXICON", "CONLLU")
        if action.metavar in FILE_METAVARS:
            parser = parser_of(name)
            for other in parser._actions:
                other.required, other.type = False, None
            flag = action.option_strings[-1]
            try:
                given, _ = parser.parse_known_args([flag, "a", flag, "b"])
                assert getattr(given, action.dest) == ["a", "b"], flag
            except UsageError as error:
                assert "given twice" in str(error), flag


def test_wildcards_are_expanded_as_windows_users_mean_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b[1].cha", "a.cha", "a.txt"):
        Path(name).touch()
    parser = parser_of("chat-extract")
    monkeypatch.setattr(sys, "platform", "win32")
    files = parser.parse_args(["*.cha", "b[1].*", "c?.cha"]).files
    assert files == ["a.cha", "b[1].cha", "b[1].cha", "c?.cha"]
