"""What transcribers put in brackets, where CHAT has a form for it: `(laughs)`, `[inaudible]`."""

import re

from morpipe.samples.glossary import fits
from morpipe.samples.utterance_draft import DraftPart, PartKind

_DOTS = re.compile(r"\.{1,3}|…")
_SECONDS = re.compile(r"(?:\w+\W+)??(\d{1,3})(?:\.(\d{0,3})s?|\.? ?s(?:e[cg]\w*)?)(?: \w+)?")
_WORDS = re.compile(r"[a-zà-öø-ÿ]+(?: [a-zà-öø-ÿ']+){0,5}")
_MOST_WORDS = 4  # in `[two unintelligible words 0:31]`


def direction(text: str) -> DraftPart | None:
    """`&=points:to_the_dog` for `points to the dog`. None for what may have been spoken."""
    if _DOTS.fullmatch(text):
        return DraftPart(PartKind.PAUSE, ".)" if text == "." else "...)")
    if (pause := _SECONDS.fullmatch(text := text.lower())) and _is_of_a_pause(text):
        return DraftPart(PartKind.PAUSE, f"{int(pause[1])}.{pause[2] or ''})")
    words = (text := text.rstrip(".!")).split()
    is_unclear = len(words) <= _MOST_WORDS and any(
        fits("unclear", it.strip(",?")) for it in (text, *words)
    )
    if is_unclear or re.fullmatch(r"\?+|x+", text):
        return DraftPart(PartKind.UNCLEAR)
    if fits("pause", text):
        return DraftPart(PartKind.PAUSE, "...)" if "long" in words else ".)")
    verb, _, rest = text.partition(" ")
    if _WORDS.fullmatch(text) and fits("acts", verb):
        return DraftPart(PartKind.EVENT, f"{verb}:{rest.replace(' ', '_')}" if rest else verb)
    return None


def _is_of_a_pause(text: str) -> bool:
    """`3 sec` and `pause, 3 s`; but not `jumps 3.`"""
    words = re.findall(r"\b[^\W\d]+", text)
    return all(fits("pause", word) or re.fullmatch(r"s|se[cg]\w*", word) for word in words)
