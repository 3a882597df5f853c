"""`ud2html`: one page that holds the utterances as data, and the script that draws them."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import zip_longest
from pathlib import PureWindowsPath
from string import Template
from typing import Any

import orjson

from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.mor.ud2mor import gra_label, ud2mor
from morpipe.reports.page_line import LineSpan, ShownLine, composed, shown_line
from morpipe.reports.web_page import content_policy, web_source
from morpipe.search.choice import Choice
from morpipe.stream.arguments import Strings
from morpipe.stream.misc_flags import CONFIDENCE, PARSE_CONFIDENCE
from morpipe.stream.records import Record, Records
from morpipe.stream.speakers import short_age

_SCRIPTS = ("search.js", "draw.js", "list.js", "page.js")


def ud2html(
    records: Records, *, speaker: Strings = (), gem: Strings = (), title: str = ""
) -> Iterator[str]:
    """The page, in pieces to be written one after another. Without a title it names its files."""
    style, script = web_source("page.css"), f'"use strict";\n{web_source(*_SCRIPTS)}'
    head, tail = map(Template, web_source("page.html").split("$utterances"))
    title = escape(title.encode(errors="replace").decode())  # an argument may hold any bytes
    yield head.substitute(policy=content_policy(style, script), title=title, style=style)
    untagged, places = 0, _Places()
    for analysis in analyses_of(Choice(speaker, gem).among(records)):
        untagged += analysis.lacks_tags and "matches" not in analysis.record
        fields = places.of(analysis.record) | _utterance_data(analysis)
        data = orjson.dumps(_filled(fields), option=orjson.OPT_APPEND_NEWLINE)
        yield data.decode().replace("<", "\\u003c")  # so that no text can end the element
    yield tail.substitute(script=script)
    warn_of_untagged(untagged)


class _Places:
    """Where each utterance is. No folder is named, as folders are often named for people."""

    def __init__(self) -> None:
        self._shown: dict[str, str] = {}
        self._namesakes: Counter[str] = Counter()
        self._previous: Record = {}

    def of(self, record: Record) -> dict[str, Any]:
        """`gap` is how many utterances of the transcript are missing just before this one."""
        previous, self._previous = self._previous, record
        last = previous.get("utt", 0) if previous.get("file") == record.get("file") else 0
        gap = max(record.get("utt", 0) - last - 1, 0)
        return {
            "file": self._name(record.get("file", "")),
            "line": record.get("line"),
            "gap": gap or None,
        }

    def _name(self, path: str) -> str:
        if path not in self._shown:
            name = PureWindowsPath(path).name  # which cuts at either kind of slash
            self._namesakes[name] += 1
            count = self._namesakes[name]
            self._shown[path] = name if count == 1 else f"{name} ({count})"
        return self._shown[path]


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def _utterance_data(analysis: FinishedAnalysis) -> dict[str, Any]:
    record = analysis.record
    mor, gra = _tiers(analysis)
    line = shown_line(record)
    return {
        **{key: record.get(key) for key in ("speaker", "role")},
        "main": line.text,
        **_speech(record, line),
        "age": _ages(record),
        "time": _clock(record["time"][0]) if "time" in record else None,
        "words": list(map(_filled, _words_data(analysis))),
        "mor": mor,
        "gra": gra,
        "problem": _problem(analysis),
        "wordless": _why_wordless(record),
        "matched": "matches" in record or None,
        "hits": list(_hit_spans(record, line)),
    }


def _tiers(analysis: FinishedAnalysis) -> tuple[str | None, str | None]:
    """The tiers that the record has or would get; if it is not tagged, those of its file."""
    record = analysis.record
    if not analysis.words:
        return record.get("old_mor"), record.get("old_gra")
    if "mor" not in record:
        record = next(ud2mor([record.copy()]))
    return record.get("mor"), record.get("gra")


def _words_data(analysis: FinishedAnalysis) -> Iterator[dict[str, Any]]:
    matches = analysis.record.get("matches", ())
    hit_ids = {id for match in matches for id in match.get("gra", ())}
    hit_words = {at for match in matches if "gra" not in match for at in match["words"]}
    marks, previous = analysis.marks, None
    for word, chunk in zip(analysis.words, analysis.chunks, strict=True):
        joined, previous = word["word"] == previous, word["word"]
        mark = None if joined else marks.get(word["word"])
        # Nobody can correct a comma, or moo@o, which the transcriber has settled.
        can_be_wrong = word.get("upos") != "PUNCT" and "form" not in marks.get(word["word"], ())
        yield {
            "form": word["form"],
            "chunk": chunk,
            "head": word["head"],
            "relation": gra_label(word["deprel"]),
            "joined": joined or None,
            "said": mark and mark.get("said"),
            "errors": mark and mark.get("errors"),
            "confidence": CONFIDENCE.of(word) if can_be_wrong else None,
            "parse": PARSE_CONFIDENCE.of(word) if can_be_wrong else None,
            "hit": word["id"] in hit_ids or word["word"] in hit_words or None,
        }


def _speech(record: Record, line: ShownLine) -> dict[str, Any]:
    """What the page searches: each word as `[text, said, start, stop]`, less what it can tell."""
    words = [composed(word) for word in record.get("words", ())]
    said = {mark["word"]: composed(mark.get("said", "")) for mark in record.get("marks", ())}
    counted = [
        [word, said.get(at, ""), *(line.words[at] if line.words else ())]
        for at, word in enumerate(words)
    ]
    uncounted = [
        [composed(item["text"]), composed(item.get("said", "")), *(span or ())]
        for item, span in zip_longest(record.get("uncounted", ()), line.uncounted)
        if item and item["kind"] != "pause"
    ]
    text = " ".join(words)
    is_plain = line.text.startswith(text) and text.split(" ") == words and not any(said.values())
    return {
        "text": text,
        "counted": None if is_plain else counted,
        "uncounted": uncounted if words or uncounted else _unread(record, line),
    }


def _unread(record: Record, line: ShownLine) -> list[list[object]]:
    """A line that was not cut into words is searched as it stands."""
    is_cut = "words" in record and "error" not in record
    return [] if is_cut else [[line.text, "", 0, len(line.text.encode("utf-16-le")) // 2]]


def _hit_spans(record: Record, line: ShownLine) -> Iterator[LineSpan]:
    for match in record.get("matches", ()):
        for spans, indexes in (
            (line.words, match["words"]),
            (line.uncounted, match.get("uncounted", ())),
            (line.omitted, match.get("omitted", ())),
        ):
            yield from (spans[at] for at in indexes if at < len(spans))


def _ages(record: Record) -> str:
    own, child = record.get("months"), record.get("child_months")
    ages = [] if own is None else [f"{record.get('speaker', 'speaker')} aged {short_age(own)}"]
    if child is not None and child != own:
        ages.append(f"target child aged {short_age(child)}")
    return ", ".join(ages)


def _problem(analysis: FinishedAnalysis) -> str | None:
    record = analysis.record
    if "error" in record:
        return f"Failed: {record['error']}"
    if "skip" in record:
        return f"Skipped: {record['skip']}"
    return "Not tagged" if analysis.lacks_tags else None


def _why_wordless(record: Record) -> str | None:
    if record.get("words") != [] or "error" in record:
        return None
    if record.get("unintelligible"):
        return "it is unintelligible or was not transcribed"
    if record.get("retraces"):
        return "all of it is retraced"
    return "it has only fillers, fragments or actions"


def _clock(milliseconds: int) -> str:
    return "{}:{:02}".format(*divmod(milliseconds // 1000, 60))
