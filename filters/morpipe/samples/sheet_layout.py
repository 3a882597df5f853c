"""The rows of a table, and which of its columns holds what."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morpipe.samples.participants import names_a_role
from morpipe.samples.sample import CLOCK, squeezed
from morpipe.stream.errors import MorpipeError

_TITLES = {
    "speaker": """speaker speakers speakername speakerid speakerlabel speakercode spk spkr who name
        participant person talker role tier locuteur hablante parlante sprecher""",
    "text": """text utterance utterances transcript transcription speech sentence said whatwassaid
        words content dialogue dialog message response annotation childutterance childsutterance
        utterancetext texte énoncé texto enunciado testo enunciato äusserung""",
    "start": "start starttime begin begintime onset time timestamp from début inicio inizio",
    "end": "end endtime stop stoptime offset to fin fine",
    "number": "no nr n num number line row turn index id utt utteranceno utterancenumber duration",
}
_KINDS = {title.casefold(): kind for kind, titles in _TITLES.items() for title in titles.split()}
UNIT = re.compile(r"[\s_(\[]+(ms|msec|milliseconds|s|secs?|seconds|[hms:.]{5,})[)\]]?$", re.I)
_TIME = re.compile(rf"{CLOCK}|\d{{1,9}}(?:[.,]\d+)?")
_SPOKEN_QUOTE = re.compile(r'(?:^|\t)"[^"\t]*(?:"[^"\t]|\t|$)')
_SEPARATORS = "\t;,|"
_MOST_TITLE_ROWS = 30
_MOST_TITLE_WORDS = 4
_LABEL = re.compile(r"\*?(?:[^\W\d][\w'’-]{0,20}(?:\.? [\w'’-]{1,20}){0,2})?")
_TYPED_LINE = re.compile(r"\W*[^\W\d][\w ]{0,30}(?::| [-–] )")


class SheetLayout(NamedTuple):
    separator: str
    header: int | None  # the index of its line
    titles: list[str]
    kinds: list[str]  # of `_TITLES`; or `own`, for a column that holds one speaker's words


def looks_like_table(lines: Sequence[str]) -> bool:
    """Typed lines have commas too, and may have `Child, Examiner` in their heading."""
    filled = [line for line in lines[:200] if line.strip()]
    if 2 * sum(bool(_TYPED_LINE.match(line)) for line in filled) > len(filled):
        return False
    if layout := _titled_layout(filled):
        below = filled[layout.header :]
        return len(layout.kinds) == 1 or 2 * sum(layout.separator in it for it in below) > len(
            below
        )
    try:
        layout = _untitled_layout(filled, "")
        rows = [cells for _, cells in rows_of(filled, layout.separator, "")]
    except MorpipeError:
        return False
    at = layout.kinds.index("speaker")
    labels = [squeezed(cells[at]) for cells in rows if len(cells) >= len(layout.kinds)]
    is_plain = layout.separator == "\t" and len(layout.kinds) == 2  # as typed lines may be
    return not is_plain and 5 * len(labels) > 4 * len(rows) and 2 * len({*labels}) < len(labels)


def layout_of(lines: Sequence[str], name: str) -> SheetLayout:
    return _titled_layout(lines) or _untitled_layout(lines, name)


def is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell))


def rows_of(lines: Sequence[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each after its first line."""
    # Tab-separated text is seldom quoted, so there a quotation mark may be part of the speech.
    is_quoted = separator != "\t" or not any(map(_SPOKEN_QUOTE.search, lines))
    ended = [f"{line}\n" for line in (*lines, "", "")]
    reader = csv.reader(
        ended, delimiter=separator, skipinitialspace=True, quotechar='"' if is_quoted else None
    )
    first = 1
    try:
        for cells in reader:
            if any(separator in part for cell in cells for part in cell.split("\n")[2:]) or (
                cells and reader.line_num == len(ended)
            ):
                raise csv.Error('a quotation mark (") is never closed')
            if any(cells := [" ".join(cell.split()) for cell in cells]):
                yield first, cells
            first = reader.line_num + 1
    except csv.Error as error:
        raise MorpipeError(f"the row cannot be read: {error}", place=f"{name}:{first}") from None


def _titled_layout(lines: Sequence[str]) -> SheetLayout | None:
    for index, line in enumerate(lines[:_MOST_TITLE_ROWS]):
        if squeezed(line) in ("text", "utterance"):
            return SheetLayout("\t", index, [line.strip(' "')], ["text"])
        for separator in _SEPARATORS:
            titles = [" ".join(cell.strip(' "').split()) for cell in line.split(separator)]
            kinds = _kinds(titles)
            is_speech = "own" in kinds and any(it.endswith((".", "?", "!")) for it in titles)
            if sum(map(bool, kinds)) > 1 and {"text", "own"} & {*kinds} and not is_speech:
                return SheetLayout(separator, index, titles, kinds)
    return None


def _kinds(titles: list[str]) -> list[str]:
    """Of two columns of one kind, the second is a note; so are speakers' own beside `text`."""
    kinds = [_kind(title[:60]) for title in titles[:100]]
    if "speaker" in kinds and "text" not in kinds:
        kinds = [kind or _kind_of_text(title) for kind, title in zip(kinds, titles, strict=False)]
    if "text" in kinds:
        kinds = ["" if kind == "own" else kind for kind in kinds]
    return [it if it == "own" or it not in kinds[:at] else "" for at, it in enumerate(kinds)]


def _kind(title: str) -> str:
    bare = squeezed(UNIT.sub("", title))
    if "#" in title:
        return "number"
    return _KINDS.get(bare) or ("own" if names_a_role(bare) else "")


def _kind_of_text(title: str) -> str:
    """Such as `What the child said`."""
    words = re.findall(r"\w+", title.casefold())
    is_text = len(words) <= _MOST_TITLE_WORDS and "text" in map(_KINDS.get, words)
    return "text" if is_text else ""


def _untitled_layout(lines: Sequence[str], name: str) -> SheetLayout:
    """Without a header, the speakers come before the text, and times may stand anywhere."""
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    rows = [cells for _, cells in rows_of(lines, separator, name) if sum(map(bool, cells)) > 1]
    kinds, wanted = [], {"words": ["speaker", "text"], "times": ["start", "end"]}
    for column in zip(*rows, strict=False):
        if not any(column) or (all(map(str.isdecimal, column)) and column[0] == "1"):
            kinds.append("number")  # and of no use
            continue
        left = wanted["times" if 2 * sum(map(is_time, column)) > len(column) else "words"]
        kinds.append(left.pop(0) if left else "")
    labels = [] if wanted["words"] else [row[kinds.index("speaker")].rstrip(":") for row in rows]
    if 2 * sum(bool(_LABEL.fullmatch(label)) for label in labels) <= len(labels):
        problem = "cannot tell which columns hold the speaker and the text"
        raise MorpipeError(problem, "name them speaker and text in a row above", place=name)
    return SheetLayout(separator, None, [""] * len(kinds), kinds)
