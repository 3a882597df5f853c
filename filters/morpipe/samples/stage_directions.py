"""What transcribers put in brackets, where CHAT has a form for it: `(laughs)`, `[inaudible]`."""

import re

from morpipe.samples.utterance_draft import DraftPart, PartKind

_UNCLEAR = re.compile(
    r"(?:\w+ )?(?:unintell\w*|inaudible|unclear|indistinct|incompr\w+|inintell?ig\w+|mumbl\w+"
    r"|crosstalk)(?: [\w:]+){0,2}|ui|\?+|x+"
)
_PAUSE = re.compile(
    r"(?:(?:short|brief) )?(?:pauses?|pausa|silence)|\.|(?P<long>long pause|\.{2,3}|…)"
)
_SECONDS = re.compile(r"(?:pause\W+)?(\d{1,3})(?:\.(\d{0,3})|\.? ?s(?:ecs?|econds?)?)(?: pause)?")
# The stems of verbs, which may have any ending.
_ACTS = re.compile(
    r"""(?:laugh|giggl|chuckl|smil|cough|sneez|sigh|yawn|gasp|cr[iy]|sob|whin|scream|shout|yell
    |squeal|whisper|sing|hum|whistl|growl|roar|groan|grunt|moan|sniff|hiccup|burp|babbl|vocaliz
    |clear|blow|nod|shak|shrug|point|gestur|wav|clap|reach|show|hold|pick|look|play|hand|giv|tak
    |put|jump|imitat|mak)(?:[bdmpt]?(?:e|e?s|ed|ing|ter))?
    |music|noise|applause|rit|rires?|ríe|risas?|ride|risata|lacht""",
    re.VERBOSE,
)
_ALSO_SPEECH = re.compile(r"(?:show|hold|pick|look|play|hand|give|take|put|jump|make|clear)\b")
_WORDS = re.compile(r"[a-zà-öø-ÿ]+(?: [a-zà-öø-ÿ']+){0,5}")


def direction(text: str) -> DraftPart | None:
    """`&=points:to_the_dog` for `points to the dog`. None for what may have been spoken."""
    text = text.lower()
    if _UNCLEAR.fullmatch(text):
        return DraftPart(PartKind.UNCLEAR)
    if pause := _PAUSE.fullmatch(text):
        return DraftPart(PartKind.PAUSE, "...)" if pause["long"] else ".)")
    if pause := _SECONDS.fullmatch(text):
        return DraftPart(PartKind.PAUSE, f"{int(pause[1])}.{pause[2] or ''})")
    verb, _, rest = (text := text.rstrip(".")).partition(" ")
    if _WORDS.fullmatch(text) and _ACTS.fullmatch(verb) and not _ALSO_SPEECH.match(verb):
        return DraftPart(PartKind.EVENT, f"{verb}:{rest.replace(' ', '_')}" if rest else verb)
    return None
