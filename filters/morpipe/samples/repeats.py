"""Words that were said again, taken back or broken off: `I I want`, `(he) she`, `tr- truck`."""

from collections.abc import Callable

from morpipe.cutting.repeats import is_repetition, repeats
from morpipe.languages.parts.doubling import doubling_of
from morpipe.samples.utterance_draft import DraftPart, PartKind, UtteranceDraft, retrace

_LOOK_AHEAD = 50
_SPEECH = (PartKind.WORD, PartKind.UNCLEAR, PartKind.UNSPELLED)
_PASSED_OVER = (PartKind.FILLER, PartKind.FRAGMENT, PartKind.PAUSE, PartKind.EVENT)


def mark_mazes(draft: UtteranceDraft) -> None:
    """A maze is a repetition if its words come again, and else a revision."""
    last = max((at for at, part in enumerate(draft.parts) if part.kind in _SPEECH), default=0)
    for start, stop, code in draft.mazes:
        maze = draft.parts[start:stop]
        said = [at for at, part in enumerate(maze) if part.kind in _SPEECH]
        if not said or any(part.is_retraced for part in maze):
            continue
        ahead = [
            part.key for part in draft.parts[stop : stop + _LOOK_AHEAD] if part.kind in _SPEECH
        ]
        code = code or ("/" if is_repetition([maze[at].key for at in said], ahead) else "//")
        # CHAT has no retracing of what nothing follows, but it can exclude it.
        retrace(maze[said[0] : said[-1] + 1], "e" if last < stop else code)


def mark_repeats(draft: UtteranceDraft, lang: str) -> list[str]:
    """Retrace all but the last saying, and give back those words."""
    parts = draft.parts
    # A comma beside a filler sets off the filler, and does not show that a word was meant twice.
    beside = {
        at + step for at, it in enumerate(parts) if it.kind in _PASSED_OVER for step in (-1, 1)
    }
    places = [
        at
        for at, part in enumerate(parts)
        if part.kind not in _PASSED_OVER and not (part.kind is PartKind.COMMA and at in beside)
    ]
    words = [_plain_word(parts[at]) for at in places]
    spans = list(repeats(words, lang))
    for span in spans:
        retrace(parts[places[span[0]] : places[span[-1]] + 1], "/")
    return [" ".join(words[at] for at in span if words[at] != ",") for span in spans]


def mark_fragments(draft: UtteranceDraft, lang: str, is_word: Callable[[str], bool]) -> None:
    """A dash makes a fragment of what the next word completes, and of what is no word."""
    following, small = "", doubling_of(lang).small
    for part in reversed(draft.parts):
        if part.kind is not PartKind.WORD:
            continue
        if part.dash and not part.codes and part.key != following:
            is_whole = part.key in small or (len(part.key) > 2 and is_word(part.key))
            if following.startswith(part.key) or (part.dash == "-" and not is_whole):
                part.kind = PartKind.FRAGMENT
                continue
        following = part.key


def _plain_word(part: DraftPart) -> str:
    """Empty for what must not be retraced."""
    if part.kind is PartKind.COMMA:
        return ","
    is_marked = part.codes or part.opens or part.is_retraced or "@" in part.text
    return part.text if part.kind is PartKind.WORD and not is_marked else ""
