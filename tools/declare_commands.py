"""Write what packaging cannot find by itself in `commands/`.

These are the scripts in pyproject.toml, the links in bin/, and the imports in api.py, which
users' type checkers read.
"""

import re
from pathlib import Path

from morpipe.commands import COMMANDS, function_of

ROOT = Path(__file__).parent.parent
IMPORT = re.compile(r"^from (morpipe\S+) import (\w+) as \2\n", re.MULTILINE)


def declare_scripts(path: Path) -> None:
    scripts = "".join(f'{name} = "morpipe.cli:main"\n' for name in ["morpipe", *COMMANDS])
    path.write_text(re.sub(r"(?<=\[project.scripts]\n)(.+\n)*", scripts, path.read_text()))


def declare_links(folder: Path) -> None:
    for link in folder.iterdir():
        if link.is_symlink():
            link.unlink()
    for name in COMMANDS:
        (folder / name).symlink_to("morpipe")


def declare_functions(path: Path) -> None:
    """Names that are no command's are listed there by hand, and stay."""
    text = path.read_text()
    homes = {name: module for module, name in IMPORT.findall(text)}
    homes |= {function.__name__: function.__module__ for function in map(function_of, COMMANDS)}
    imports = sorted((module, name) for name, module in homes.items())
    lines = (f"from {module} import {name} as {name}\n" for module, name in imports)
    path.write_text(IMPORT.sub("", text) + "".join(lines))


if __name__ == "__main__":
    declare_scripts(ROOT / "pyproject.toml")
    declare_links(ROOT / "bin")
    declare_functions(ROOT / "filters/morpipe/api.py")
