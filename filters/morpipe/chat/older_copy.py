"""A transcript beside an older copy: which utterances are the same."""

from pathlib import Path

from morpipe.chat.corpus import TranscriptSource
from morpipe.chat.headers import HeaderState
from morpipe.chat.scanner import scan
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError

# Beyond this, very common utterances only extend matches, which keeps the comparison quick.
_MANY_UTTERANCES = 5_000


def older_copy(before: AnyPath, source: TranscriptSource, sources: int) -> TranscriptSource | None:
    """The counterpart of a transcript, if it has one, in the older file or folder."""
    path = Path(before)
    path.stat()
    if path.is_dir():
        path /= source.relative
    elif sources > 1:
        raise UsageError("--before names one file, for many transcripts", "give it a folder")
    return TranscriptSource(str(path), path, source.relative) if path.exists() else None


def counterparts(old: Transcript, new: Transcript) -> dict[int, ChatUtterance]:
    """By its number, each new utterance's equal in the same place among the old, if it has one.

    Place matters: a `no` edited to `yes` needs new tiers, however often others said `yes`.
    """
    from difflib import SequenceMatcher  # few runs need it

    (utterances, before), (_, after) = _wordings(old), _wordings(new)
    if before == after:
        return dict(enumerate(utterances, 1))
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _MANY_UTTERANCES)
    runs = matcher.get_matching_blocks()
    return {run.b + at + 1: utterances[run.a + at] for run in runs for at in range(run.size)}


def _wordings(transcript: Transcript) -> tuple[list[ChatUtterance], list[object]]:
    """The utterances, and of each all that its tiers depend on."""
    setting, utterances, wordings = HeaderState(), [], list[object]()
    for part in setting.follow(transcript):
        if not isinstance(part, ChatUtterance):
            continue
        utterances.append(part)
        try:
            main = scan(text := transcript.text(part.main), ca=setting.ca)
        except MorpipeError:
            wordings.append(text)
            continue
        marks = [(at, it.form, it.label, it.hint) for at, it in enumerate(main.written)]
        marks = [mark for mark in marks if any(mark[1:])]
        wordings.append((*main.words, main.end, main.lang or str(setting.languages[:1]), *marks))
    return utterances, wordings
