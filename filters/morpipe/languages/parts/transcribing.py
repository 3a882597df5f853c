"""The words that transcribers write around the speech: labels, headings, titles and notes.

They are read before a sample's language is known, so those of all languages are pooled.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pkgutil import iter_modules
from types import MappingProxyType
from typing import NamedTuple

from morpipe import languages

_NONE: Mapping[str, str] = MappingProxyType({})


class Transcribing(NamedTuple):
    """A mapping gives the words for each meaning, without their own blanks: `dateofbirth`."""

    # child, mother, father, investigator, therapist, teacher, grandmother, grandfather, adult,
    # sister, brother, sibling; and unknown
    roles: Mapping[str, str] = _NONE
    # age, born, date, name, code, sex, language, task, context, dialect; and other, for any word
    # that shows a label to be no speaker's
    fields: Mapping[str, str] = _NONE
    # speaker, tier, text, start, end, duration, number; and gloss, the text if there is no other
    columns: Mapping[str, str] = _NONE
    tiers: Mapping[str, str] = _NONE  # speech, words, dependent; and silence, for an empty stretch
    # The English for what a field may hold: a language, a sex, a task, a month or a unit of age.
    english: Mapping[str, str] = _NONE

    # The rest are patterns, for text in lower case.
    replies: str = ""  # whole utterances that look like a name: Yes
    names: str = ""  # words of `fields` that people are called by too
    defining: str = ""  # what stands between a label and its role in a legend: is the
    notes: str = ""  # words that are used of a sample, and seldom in one
    unclear: str = ""
    pause: str = ""
    acts: str = ""  # the first word of a stage direction
    manner: str = ""  # a whole aside that says how a thing was said, or what was meant


transcribing_of = languages.part("transcribing", Transcribing())


def all_transcribing() -> Iterator[Transcribing]:
    for module in iter_modules(languages.__path__):
        codes = getattr(import_module(f"{languages.__name__}.{module.name}"), "CODES", ())
        yield from map(transcribing_of, list(codes)[:1])
