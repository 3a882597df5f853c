"""Imports point one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import morpipe

PACKAGE = Path(morpipe.__file__).parent
MAY_USE = {
    "stream": set(),
    "chat": {"stream"},
    "ud": {"stream"},
    "subword": {"stream"},
    "text": {"stream", "subword"},
    "mor": {"stream", "ud"},
    "taggers": {"stream", "ud"},
    "samples": {"stream", "chat", "taggers"},
    "search": {"stream", "ud", "mor"},
    "measures": {"stream", "ud", "mor", "search"},
    "reports": {"stream", "ud", "mor", "search", "measures"},
}


def imports(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_every_folder_has_its_place():
    assert {path.parent.name for path in PACKAGE.glob("*/*.py")} <= {"commands", "chains", *MAY_USE}


@pytest.mark.parametrize("folder", MAY_USE)
def test_a_folder_uses_only_those_below_it(folder):
    used = {name.split(".")[1] for name in imports(folder) if name.startswith("morpipe.")}
    assert used <= {folder, *MAY_USE[folder]}


@pytest.mark.parametrize("folder", ["commands", "chains", *MAY_USE])
def test_only_the_taggers_use_torch_or_stanza(folder):
    heavy = {"torch", "stanza"} & {name.split(".")[0] for name in imports(folder)}
    assert bool(heavy) == (folder == "taggers")


def test_nothing_heavy_is_imported_before_the_work_starts():
    script = (
        "import sys, morpipe.api\n"
        "from morpipe.commands import COMMANDS\n"
        "from morpipe.commands.options import parser\n"
        "for name in COMMANDS: parser.parser_of(name)\n"
        "print(*{'torch', 'stanza', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"\n"
