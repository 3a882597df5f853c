"""`utseg`: a CHAT transcript, cut into C-units and with its mazes marked."""

from morpipe.chat.corpus import STDIN, find_sources, read_transcript
from morpipe.cutting.cut_transcript import cut_transcript
from morpipe.stream.arguments import AnyPath, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import counted, inform, warn


def utseg(path: AnyPath = STDIN, *, lang: str | None = None) -> str:
    """The transcript's new text. `lang` is the language of a file that states none."""
    [source, *_] = find_sources(path_list(path))
    if source.in_folder:
        raise MorpipeError("a folder", "give one transcript at a time", place=str(path))
    cut = cut_transcript(read_transcript(source), chosen_language(lang) if lang else "")
    for reason, count in cut.left.items():
        warn(f"{counted(count, 'utterance')} not cut: {reason}", source.name)
    inform(f"{counted(cut.cuts, 'cut')} made, {counted(cut.mazes, 'maze')} marked", source.name)
    return cut.data.decode()
