"""Imports point one way."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import morpipe

PACKAGE = Path(morpipe.__file__).parent
# A layer may also use whatever these may use.
RESTS_ON = {
    "stream": [],
    "ud": ["stream"],
    "languages": ["ud"],
    "chat": ["languages"],
    "finishing": ["languages"],
    "mor": ["finishing"],
    "taggers": ["finishing"],
    "cutting": ["chat", "taggers"],
    "samples": ["cutting"],
    "search": ["mor"],
    "measures": ["search"],
    "reports": ["chat", "measures"],
    "subword": ["languages"],
    "text.tokenizing": ["subword"],
    "text.normalizing": ["text.tokenizing"],
    "text.ids": ["text.tokenizing", "text.normalizing"],
    "text": ["text.ids"],
    "subword.learning": ["text.ids"],
    "chains": ["samples", "reports"],
    "commands": ["chains", "text", "subword.learning"],
}


def layer_of(module):
    parts = module.split(".")[1:]
    return next((name for name in (".".join(parts[:2]), *parts[:1]) if name in RESTS_ON), None)


def may_use(layer):
    return {layer}.union(*map(may_use, RESTS_ON[layer]))


@cache
def imports():
    """The modules that each layer imports."""
    found = {}
    for path in PACKAGE.glob("*/**/*.py"):
        layer = layer_of(".".join(path.relative_to(PACKAGE.parent).parent.parts))
        used = found.setdefault(layer, set())
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                used.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                used.update(f"{node.module}.{alias.name}" for alias in node.names)
    return found


def test_every_folder_has_its_place():
    assert imports().keys() == RESTS_ON.keys()


@pytest.mark.parametrize("layer", RESTS_ON)
def test_a_layer_uses_only_those_below_it(layer):
    own = (name for name in imports()[layer] if name.startswith("morpipe."))
    assert {name for name in own if layer_of(name) not in {None, *may_use(layer)}} == set()


def test_only_the_taggers_use_torch_or_stanza():
    heavy = {
        layer
        for layer, used in imports().items()
        if any(name.split(".")[0] in ("torch", "stanza") for name in used)
    }
    assert heavy == {"taggers"}


def test_nothing_heavy_is_imported_before_the_work_starts():
    script = (
        "import sys, morpipe.api\n"
        "from morpipe.commands import COMMANDS\n"
        "from morpipe.commands.options import parser\n"
        "for name in COMMANDS: parser.parser_of(name)\n"
        "print(*{'torch', 'stanza', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"\n"
