"""A thin module for each command. A module here is all that declares one.

Its name is the command's, and its docstring the help. It defines `add_options(parser)` and
`run(args)`, and imports the public function of its own name, which `run` gives to `options.call`.
It may define `prepare(argv)`, to respell the arguments before they are parsed. A function that
writes a file declares that with `stream.gate.writes`.
"""

import os
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

COMMANDS = sorted(
    name.removesuffix(".py").replace("_", "-")
    for name in os.listdir(__path__[0])
    if name.endswith(".py") and name[0].isalpha() and name != "morpipe.py"
)


def module_of(command: str) -> ModuleType:
    return import_module(f"{__name__}.{command.replace('-', '_')}")


def function_of(command: str) -> Callable[..., object]:
    function: Callable[..., object] = getattr(module_of(command), command.replace("-", "_"))
    return function
