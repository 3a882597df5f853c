"""The one gate for the files that users ask for: what may be written, and over what."""

import inspect
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from morpipe.stream.arguments import AnyPath, parameters_of
from morpipe.stream.errors import UsageError, WriteError
from morpipe.stream.inputs import Inputs, id_of, status_of
from morpipe.stream.process import running_command

Function = TypeVar("Function", bound=Callable[..., Any])

OPENING_BYTES = 1 << 16
# Other programs judge a file by these, so none may name a file of another kind.
_FORMATS = re.compile(
    r"\.(cha|slt|txt|md|[ct]sv|jsonl?|xml|conllu|html?|pdf|rtf|(doc|xls|ppt)x?|od[tsp]|pages|numbers"
    r"|png|svg|jpe?g|gif|tiff?|eps|wav|mp[34]|gz|bz2|xz|zip|safetensors|onnx|pt|py|sh)"
)


class FileKind(NamedTuple):
    """What a command writes, and so what it may replace."""

    name: str  # `a page of chat-report`
    opening: bytes  # a pattern for the start of such a file, after any BOM; `.` matches LF too
    suffixes: tuple[str, ...]  # the usual one first; those of no known format are allowed too
    advice: str = ""  # for those who ask for another format


class Output:
    """A path that has passed the gate. `replace_file` checks it again at the last moment."""

    def __init__(self, path: AnyPath, kind: FileKind, inputs: Inputs) -> None:
        self._path, self.kind, self.inputs = os.fspath(path), kind, inputs

    def __fspath__(self) -> str:
        return self._path

    __str__ = __fspath__

    def check(self) -> None:
        """Raise unless the file is new, empty or of our kind, and is none of the inputs."""
        status = status_of(self)
        if status in self.inputs or _is_open_as(sys.stdin, status):
            raise self._refusal("is also an input")
        if status and stat.S_ISDIR(status.st_mode):
            raise self._refusal("is a folder", "name a file")
        if _is_open_as(sys.stdout, status) and not self._path.startswith("/dev/"):
            raise self._refusal("is also where standard output goes")
        if id_of(status) and not self._is_replaceable():
            raise self._refusal(f"exists, and is not {self.kind.name}")
        suffix = Path(self).suffix.lower()
        if _FORMATS.fullmatch(suffix) and suffix not in self.kind.suffixes:
            remedy = self.kind.advice or f"end the name in {self.kind.suffixes[0]}"
            raise self._refusal(f"{self.kind.name} is not a {suffix} file", remedy)

    def _is_replaceable(self) -> bool:
        try:
            with open(self, "rb") as file:
                opening = file.read(OPENING_BYTES).removeprefix(b"\xef\xbb\xbf")
        except OSError as error:
            raise WriteError(error, self._path) from None
        return not opening or bool(re.match(self.kind.opening, opening, re.DOTALL))

    def _refusal(self, problem: str, remedy: str = "name another file") -> UsageError:
        return UsageError(problem, remedy, place=self._path)


def writes(**kinds: FileKind) -> Callable[[Function], Function]:
    """Declare which of a function's parameters name files to write, and of what kind.

    A call is refused before any work is done, or else gets each such argument as an `Output`.
    The inputs are the other parameters whose types admit a path, and all that is opened later.
    """

    def decorate(function: Function) -> Function:
        @wraps(function)
        def gated(*args: Any, **keywords: Any) -> Any:
            call = inspect.signature(function).bind(*args, **keywords)
            given, types = call.arguments | keywords, parameters_of(function)
            read = [given.get(name) for name in types.keys() - kinds if "Path" in str(types[name])]
            inputs = Inputs(_paths_in(read)).watching()
            for name, kind in kinds.items():
                if given.get(name):
                    call.arguments[name] = _admitted(Output(given[name], kind, inputs))
            return function(*call.args, **call.kwargs)

        vars(gated)["outputs"] = kinds
        return cast(Function, gated)

    return decorate


def outputs_of(function: Callable[..., object]) -> dict[str, FileKind]:
    return getattr(function, "outputs", {})


def _admitted(output: Output) -> Output:
    """Refuse now what would otherwise fail only when the work is done."""
    output.check()
    if not os.path.isdir(os.path.dirname(output) or "."):
        raise UsageError("there is no such folder", "make it first", place=str(output))
    if os.path.isfile(output) and not os.access(output, os.W_OK):
        raise UsageError("is read-only", "name another file", place=str(output))
    return output


def _is_open_as(stream: Any, status: os.stat_result | None) -> bool:
    return bool(running_command() and id_of(status) and id_of(status) == id_of(status_of(stream)))


def _paths_in(value: object) -> Iterator[AnyPath]:
    """An iterator is left unread. Its files are noted as they are opened."""
    if isinstance(value, str | os.PathLike):
        yield value
    elif isinstance(value, list | tuple | set):
        for item in value:
            yield from _paths_in(item)
