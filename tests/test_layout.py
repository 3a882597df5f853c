"""Imports point one way, and a name means one thing."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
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
    "samples": {"stream", "ud", "chat", "taggers"},
    "search": {"stream", "ud", "mor"},
    "measures": {"stream", "ud", "mor", "search"},
    "reports": {"stream", "chat", "ud", "mor", "search", "measures"},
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


def trees(folder=""):
    paths = sorted((PACKAGE / folder).rglob("*.py"))
    return {str(path.relative_to(PACKAGE)): ast.parse(path.read_bytes()) for path in paths}


def type_names(tree):
    """Classes, and aliases such as `Span = tuple[int, int]`."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)]) if re.fullmatch(r"_?[A-Z]+[a-z]\w*", name):
                yield name


def test_no_two_types_share_a_name():
    homes = defaultdict(list)
    for path, tree in trees().items():
        for name in type_names(tree):
            homes[name.lstrip("_")].append(path)
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}


def test_a_namespace_stays_in_its_commands_module():
    """It is read as `args.x`, or given to a function of the same module."""
    passed = []
    for path, tree in trees().items():
        own = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)} | {"vars"}
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            given = [*call.args, *(keyword.value for keyword in call.keywords)]
            has_args = any(isinstance(node, ast.Name) and node.id == "args" for node in given)
            if path.startswith("commands") and has_args and ast.unparse(call.func) not in own:
                passed.append(f"{path}:{call.lineno}")
    assert passed == []
