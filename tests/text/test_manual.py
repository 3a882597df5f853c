"""The manual's tables show what the tokenizer does."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parent.parent.parent / "docs/text.md").read_text(encoding="utf-8")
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
