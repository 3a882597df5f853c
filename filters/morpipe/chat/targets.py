"""Where each tagged transcript goes, settled before anything is written."""

import os
from pathlib import Path

from morpipe.chat.corpus import STDIN, TranscriptSource, is_gzipped, is_one_file
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import FileKind, Output
from morpipe.stream.inputs import Inputs, refuse_as_stdout, status_of

_TRANSCRIPT = FileKind(
    "a transcript",
    rb"\s*(\*[\w'+-]+ *[:\t]|\Z)|(.*?[\r\n])?[ \t]*(?i:@(UTF8|Begin|Languages|ID\b|Particip))",
    (".cha", ".txt"),
)


def plan_targets(
    paths: list[str],
    sources: list[TranscriptSource],
    output: AnyPath | None,
    in_place: bool,
    others: Inputs,
) -> dict[TranscriptSource, Path | None]:
    """A path for each source, or None for stdout. `others` are read beside the transcripts."""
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
        refuse_as_stdout(status_of(sources[0].path), sources[0].name)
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
    _refuse_clashes(targets, others)
    if is_one_file(sources):  # else a file in the way costs only its own transcript
        gated(sources[0], targets[sources[0]]).check()
    for folder in map(Path, paths):
        if folder.is_dir() and _real(target).is_relative_to(_real(folder)):
            problem = f"-o lies inside {folder}, so the next run would read it"
            raise UsageError(problem, "choose a folder beside it", place=str(target))
    return dict(targets)


def gated(source: TranscriptSource, target: Path) -> Output:
    """A copy may keep its source's suffix, and is no more readable than its source."""
    kind = _TRANSCRIPT._replace(suffixes=(*_TRANSCRIPT.suffixes, source.relative.suffix.lower()))
    return Output(target, kind, Inputs([source.path]))


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise on a link to itself."""
    return Path(os.path.realpath(path))


def _refuse_clashes(targets: dict[TranscriptSource, Path], others: Inputs) -> None:
    originals = Inputs(source.path for source in targets)
    taken: dict[Path, TranscriptSource] = {}
    for source, target in targets.items():
        if (status := status_of(target)) in originals:
            raise UsageError("-o would overwrite a transcript", "use --in-place", place=str(target))
        if status in others:
            raise UsageError("is also an input", "give -o another name", place=str(target))
        if (other := taken.setdefault(target, source)) != source:
            problem = f"both {other.name} and {source.name} would be written here"
            raise UsageError(problem, "give their folder instead", place=str(target))
