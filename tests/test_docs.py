"""The manual's examples are real, and its links lead somewhere."""

import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.manual import code_blocks, console_steps

ROOT = Path(__file__).parent.parent
PAGES = sorted(page for at in ("", "docs/", "filters/**/") for page in ROOT.glob(f"{at}*.md"))


def pattern_of(shown):
    """A line `...` stands for any lines."""
    lines = shown.splitlines(keepends=True)
    return "".join("(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in lines)


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_commands_print_what_is_shown(scratch, page):
    steps = console_steps(ROOT / page)
    assert steps
    for command, shown in steps:
        result = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        printed = result.stdout.decode().replace("\r\n", "\n")
        assert re.fullmatch(pattern_of(shown), printed), f"$ {command}\n{printed}"
        assert result.returncode == 0, command


def test_the_python_example_runs(scratch):
    exec("\n".join(code_blocks(ROOT / "docs/python.md", "python")), {})
    logging.getLogger("morpipe").setLevel(logging.NOTSET)
    assert len(list(Path("tagged").iterdir())) == 5


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose_of(page)):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{name}#{anchor}")
    assert broken == []
