"""The manual's tables show what the tokenizer does."""

import re
import shlex
from pathlib import Path

import pytest

from tools.manual import console_steps

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "text.md").read_text(encoding="utf-8")
OPTIONS = re.findall(r"^\| `(--[^`]+)` \| `([^`]+)` \| `([^`]+)` \|$", MANUAL, re.MULTILINE)
MODES = re.findall(r"^\| `(\w+)`[^|]*\|[^|]+\| `([^`]+)` \|$", MANUAL, re.MULTILINE)


def test_the_tables_are_found():
    assert (len(OPTIONS) > 10, len(MODES)) == (True, 5)


@pytest.mark.parametrize(("flags", "text", "tokens"), OPTIONS)
def test_options(line, flags, text, tokens):
    assert line(f"tokenize {flags}", text) == tokens


@pytest.mark.parametrize(("mode", "tokens"), MODES)
def test_modes(line, mode, tokens):
    assert line(f"tokenize --joiner-annotate --mode {mode}", "re-ran 3,5 B12!") == tokens


@pytest.mark.parametrize("page", ["text.md", "from-opennmt.md"])
def test_commands_print_what_is_shown(run, page):
    steps = console_steps(DOCS / page)
    assert steps
    for pipeline, shown in steps:
        [_, text], *commands = map(shlex.split, pipeline.split(" | "))
        for command in commands:
            text = run(*command, stdin=text).out
        assert text == shown


def test_the_example_of_ids(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "ids.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})
