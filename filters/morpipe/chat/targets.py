"""Where each tagged transcript goes, settled before anything is written."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from morpipe.chat.corpus import STDIN, TranscriptSource, is_gzipped
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import UsageError


def plan_targets(
    paths: list[str], sources: list[TranscriptSource], output: AnyPath | None, in_place: bool
) -> dict[TranscriptSource, Path | None]:
    """A path for each source, or None for stdout."""
    if in_place and output is not None:
        raise UsageError("-o and --in-place exclude each other")
    if any(str(source.path) == STDIN for source in sources):
        raise UsageError("the transcript cannot come from standard input", "name its file")
    if in_place:
        if packed := next((source for source in sources if is_gzipped(source.path)), None):
            remedy = "unpack it, or give -o"
            raise UsageError("a gzipped file cannot be tagged in place", remedy, place=packed.name)
        return {source: source.path for source in sources}
    if output is None:
        if not is_one_file(sources):
            raise UsageError("a folder, or several files, need -o FOLDER or --in-place")
        refuse_appending(source.path for source in sources)
        return {sources[0]: None}

    target = Path(output)
    if (
        is_one_file(sources)
        and not target.is_dir()
        and not os.fspath(output).endswith(("/", os.sep))
    ):
        targets = {sources[0]: target}
    elif target.exists() and not target.is_dir():
        raise UsageError("-o must name a folder", place=str(target))
    else:
        targets = {source: target / source.relative for source in sources}
    _refuse_clashes(targets)
    for folder in map(Path, paths):
        if folder.is_dir() and _real(target).is_relative_to(_real(folder)):
            problem = f"-o lies inside {folder}, so the next run would read it"
            raise UsageError(problem, "choose a folder beside it", place=str(target))
    return dict(targets)


def is_one_file(sources: list[TranscriptSource]) -> bool:
    return len(sources) == 1 and not sources[0].in_folder


def refuse_appending(paths: Iterable[Path]) -> None:
    """Stop `>> f.cha`. After `> f.cha` the file is empty, which is reported on reading it."""
    try:
        out = os.fstat(sys.stdout.fileno())
    except (OSError, AttributeError):  # a notebook's stdout is no file, and a window has none
        return
    if stat.S_ISREG(out.st_mode) and out.st_size:
        for path in paths:
            if os.path.exists(path) and os.path.samestat(out, path.stat()):
                problem = "the output would be appended to the transcript itself"
                raise UsageError(problem, "use --in-place", place=str(path))


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise on a link to itself."""
    return Path(os.path.realpath(path))


def _refuse_clashes(targets: dict[TranscriptSource, Path]) -> None:
    originals = {os.path.realpath(source.path) for source in targets}
    taken: dict[Path, TranscriptSource] = {}
    for source, target in targets.items():
        same = (
            os.path.exists(target) and os.path.exists(source.path) and target.samefile(source.path)
        )
        if same or os.path.realpath(target) in originals:
            raise UsageError("-o would overwrite a transcript", "use --in-place", place=str(target))
        if (other := taken.setdefault(target, source)) != source:
            problem = f"both {other.name} and {source.name} would be written here"
            raise UsageError(problem, "give their folder instead", place=str(target))
