"""The record: one utterance, or one line of text.

These types are also the check on every record that is read, and the source of the JSON
Schema. Keys that are not listed here are passed on as they are.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal, NotRequired, Required, TypedDict, get_args

from msgspec import Meta

from morpipe.stream.speakers import Sex
from morpipe.stream.tasks import Task

WholeNumber = Annotated[int, Meta(ge=0)]
StudyDesign = Literal["cross", "long", "observ"]  # cross-sectional, longitudinal, observational


class Mark(TypedDict, total=False):
    """What the transcriber noted about one word."""

    word: Required[WholeNumber]  # an index into `words`
    form: str  # the special form: `o` for moo@o
    label: str  # `nv` for blick@z:nv
    langs: list[str]  # of an @s word; empty if the transcript does not say which
    hint: str  # `n` for fly$n
    said: str  # the spoken form of a replaced word
    errors: list[str]  # `m:=ed` for [* m:=ed], `*` for a bare [*]


class Omission(TypedDict):
    """A word that the transcriber marks as not said: `0is`."""

    before: WholeNumber  # an index into `words`, or their number if it is at the end
    form: str
    errors: NotRequired[list[str]]


RetraceKind = Literal["repetition", "revision", "reformulation", "false_start", "retrace"]
UncountedKind = Literal[
    "filler", "fragment", "nonword", "pause", "unintelligible", "excluded", RetraceKind
]
StutterKind = Literal["prolongation", "broken_word", "block", "part_word"]


class Uncounted(TypedDict):
    """Something that was said, or a pause, which gets no %mor item: `&-um`, `the [/]`."""

    before: WholeNumber  # an index into `words`, or their number if it is at the end
    kind: UncountedKind  # for a retraced word, that of the nearest code
    text: str
    said: NotRequired[str]
    errors: NotRequired[list[str]]


class Retracing(TypedDict):
    """What one retrace code covers, by indexes into `uncounted`."""

    kind: RetraceKind
    first: WholeNumber
    last: WholeNumber


class Stutter(TypedDict, total=False):
    """A stutter-like mark, on one of `words` or on one of `uncounted`."""

    kind: Required[StutterKind]
    word: WholeNumber
    uncounted: WholeNumber
    units: WholeNumber  # how often a part of a word was said before the word: 2 for ↫d-d↫duck


class UdWord(TypedDict, total=False):
    """A syntactic word of Universal Dependencies."""

    id: Required[int]  # from 1
    form: Required[str]
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    deprel: str
    misc: str
    word: WholeNumber  # an index into `words`, once aligned
    end: bool  # the terminator
    lang: str  # if not the utterance's


class Mwt(TypedDict):
    """A token of several UD words, by their ids."""

    first: int
    last: int
    form: str
    misc: NotRequired[str]


class Match(TypedDict):
    """What one hit of a query covers."""

    words: list[WholeNumber]  # indexes into `words`
    gra: NotRequired[
        list[WholeNumber]
    ]  # ids in the finished analysis, unless the query is of words
    uncounted: NotRequired[list[WholeNumber]]  # indexes into the lists of these names
    omitted: NotRequired[list[WholeNumber]]


class Record(TypedDict, total=False):
    """One utterance, or one line of text."""

    file: str
    line: WholeNumber
    utt: WholeNumber
    part: WholeNumber
    last: bool
    private: bool
    main: str
    speaker: str
    role: str
    corpus: str
    name: str
    born: str
    sex: Sex
    group: str
    dialect: str
    date: str
    task: Task
    design: StudyDesign
    months: float
    child_months: float
    time: Annotated[list[int], Meta(min_length=2, max_length=2)]
    duration: WholeNumber
    gem: str
    postcodes: list[str]
    comments: list[str]
    retraces: WholeNumber
    unintelligible: WholeNumber
    lang: str
    words: list[str]
    marks: list[Mark]
    omitted: list[Omission]
    uncounted: list[Uncounted]
    retracings: list[Retracing]
    stutters: list[Stutter]
    end: str
    old_mor: str
    old_gra: str
    text: str
    tokens: list[str]
    ud: list[UdWord]
    mwt: list[Mwt]
    final: bool
    model: str
    mor: str
    gra: str
    matches: list[Match]
    context: bool
    skip: str
    error: str


Records = Iterable[Record]
RecordStream = Iterator[Record]

# What is made from a record's text and words. Each key rests on those before it.
DerivedKey = Literal["matches", "tokens", "model", "ud", "mwt", "final", "mor", "gra"]
_DERIVED: tuple[DerivedKey, ...] = get_args(DerivedKey)
_STALE = {key: _DERIVED[at:] for at, key in enumerate(_DERIVED)}


def drop_stale(record: Record, first: DerivedKey = _DERIVED[0]) -> None:
    """Remove a key that is to be made anew, and all that rest on it. By default, for new words."""
    for key in _STALE[first]:
        if key in record:
            del record[key]


def renumber_words(record: Record, moved: Callable[[int], int]) -> None:
    """After `words` is cut anew: `moved` gives the new index for each old one, and for the end."""
    for mark in record.get("marks", ()):
        mark["word"] = moved(mark["word"])
    for stutter in record.get("stutters", ()):
        if "word" in stutter:
            stutter["word"] = moved(stutter["word"])
    for item in record.get("uncounted", ()):
        item["before"] = moved(item["before"])
    for omission in record.get("omitted", ()):
        omission["before"] = moved(omission["before"])


def is_settled(record: Record) -> bool:
    """Whether an earlier stage skipped or failed this record, so that it passes untouched."""
    return "skip" in record or "error" in record


def place_of(record: Record) -> str:
    """`file:line`, or as much of it as the record knows."""
    return ":".join(str(part) for part in (record.get("file"), record.get("line")) if part)


def text_of(record: Record) -> str:
    """A record's `text`, or else its words with spaces between."""
    return record["text"] if "text" in record else " ".join(record.get("words", ()))
