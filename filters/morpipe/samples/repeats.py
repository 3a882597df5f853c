"""Words that were said again, taken back or broken off: `I I want`, `(he) she`, `tr- truck`."""

from collections.abc import Callable
from itertools import cycle
from operator import eq

from morpipe.samples.language_habits import LanguageHabits
from morpipe.samples.utterance_draft import DraftPart, PartKind, UtteranceDraft, retrace
from morpipe.ud.word import word_set

_LONGEST_PHRASE = 6
_LOOK_AHEAD = 50
_SPEECH = (PartKind.WORD, PartKind.UNCLEAR, PartKind.UNSPELLED)
_COUNTING = word_set("one two three four five six seven eight nine ten")
_PASSED_OVER = (PartKind.FILLER, PartKind.FRAGMENT, PartKind.PAUSE, PartKind.EVENT, PartKind.COMMA)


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


def is_repetition(words: list[str], ahead: list[str]) -> bool:
    """Whether the words are the start of what follows, said once or more: `(I I) I want`."""
    starts = (ahead[:size] for size in range(1, min(len(words), len(ahead)) + 1))
    return not words or any(all(map(eq, words, cycle(start))) for start in starts)


def mark_repeats(draft: UtteranceDraft, habits: LanguageHabits) -> int:
    """Retrace all but the last saying, and count them."""
    if habits.doubled is None:
        return 0
    parts = draft.parts
    places = [at for at, part in enumerate(parts) if part.kind not in _PASSED_OVER]
    # What must not be retraced is like nothing else.
    keys = [parts[at].key if _is_plain(parts[at]) else str(at) for at in places]
    index = marked = 0
    while index < len(places):
        for size in range(1, _LONGEST_PHRASE + 1):
            phrase, again = keys[index : index + size], index + size
            if phrase != keys[again : again + size] or _is_meant(phrase, habits.doubled):
                continue
            span = parts[places[index] : places[again - 1] + 1]
            between = [part.kind for part in parts[places[again - 1] + 1 : places[again]]]
            goes_on, has_comma = again + size < len(places), set(between) == {PartKind.COMMA}
            # A phrase that is only said over is a chant or a call, and no false start.
            if goes_on if size > 1 else not has_comma or (goes_on and phrase[0] in habits.small):
                retrace(span, "/")
                index, marked = again - 1, marked + 1
                break
        index += 1
    return marked


def mark_fragments(
    draft: UtteranceDraft, habits: LanguageHabits, is_word: Callable[[str], bool]
) -> None:
    """A dash makes a fragment of what the next word completes, and of what is no word."""
    following = ""
    for part in reversed(draft.parts):
        if part.kind is not PartKind.WORD:
            continue
        if part.dash and not part.codes and part.key != following:
            is_whole = part.key in habits.small or (len(part.key) > 2 and is_word(part.key))
            if following.startswith(part.key) or (part.dash == "-" and not is_whole):
                part.kind = PartKind.FRAGMENT
                continue
        following = part.key


def _is_meant(phrase: list[str], doubled: frozenset[str]) -> bool:
    """`very very`, or `one two three one two three`."""
    return doubled.issuperset(phrase) or (_COUNTING.issuperset(phrase) and len(phrase) > 1)


def _is_plain(part: DraftPart) -> bool:
    is_marked = part.codes or part.opens or part.is_retraced or "@" in part.text
    return part.kind is PartKind.WORD and not is_marked
