"""`ud2html`: one page that holds the utterances as data, and the script that draws them."""

import re
import unicodedata
from collections.abc import Iterator
from html import escape
from string import Template
from typing import Any

import orjson

from morpipe.chat.headers import age_of
from morpipe.chat.scanner import scan_in_full
from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.mor.ud2mor import gra_label, ud2mor
from morpipe.reports.web_page import content_policy, web_source, without_times
from morpipe.search.speaker_choice import by_speakers
from morpipe.stream.arguments import Strings
from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import CONFIDENCE, PARSE_CONFIDENCE
from morpipe.stream.records import Record, Records

_SCRIPTS = ("search.js", "draw.js", "list.js", "page.js")


def ud2html(records: Records, *, speaker: Strings = (), title: str = "") -> Iterator[str]:
    """The page, in pieces to be written one after another. Without a title it names its files."""
    style, script = web_source("page.css"), f'"use strict";\n{web_source(*_SCRIPTS)}'
    head, tail = map(Template, web_source("page.html").split("$utterances"))
    title = escape(title.encode(errors="replace").decode())  # an argument may hold any bytes
    yield head.substitute(policy=content_policy(style, script), title=title, style=style)
    untagged = 0
    for analysis in analyses_of(by_speakers(records, speaker)):
        untagged += analysis.lacks_tags and "matches" not in analysis.record
        data = orjson.dumps(_filled(_utterance_data(analysis)), option=orjson.OPT_APPEND_NEWLINE)
        yield data.decode().replace("<", "\\u003c")  # so that no text can end the element
    yield tail.substitute(script=script)
    warn_of_untagged(untagged)


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def _utterance_data(analysis: FinishedAnalysis) -> dict[str, Any]:
    record = analysis.record
    mor, gra = _tiers(analysis)
    text = _composed(" ".join(record.get("words", ())) or record.get("text", ""))
    main = _composed(without_times(record.get("main", "")))
    return {
        **{key: record.get(key) for key in ("file", "line", "speaker", "role")},
        "main": main,
        "text": text,
        "age": age_of(record["child_months"]) if "child_months" in record else None,
        "time": _clock(record["time"][0]) if "time" in record else None,
        "words": list(map(_filled, _words_data(analysis))),
        "mor": mor,
        "gra": gra,
        "problem": _problem(analysis),
        "wordless": _why_wordless(record),
        "matched": "matches" in record or None,
        "hits": list(_hit_spans(record, main or text)),
    }


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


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


def _hit_spans(record: Record, line: str) -> Iterator[tuple[int, int]]:
    """Where the words that `ud-grep` matched stand in the line, in JavaScript's UTF-16 units."""
    hits = sorted({at for match in record.get("matches", ()) for at in match["words"]})
    spans = _word_spans(record, line) if hits else []
    done = units = 0
    for start, stop in (spans[at] for at in hits if at < len(spans)):
        start = max(start, done)  # the words of one replacement share what was said
        before, length = (
            len(it.encode("utf-16-le")) // 2 for it in (line[done:start], line[start:stop])
        )
        yield units + before, units + before + length
        done, units = stop, units + before + length


def _word_spans(record: Record, line: str) -> list[tuple[int, int]]:
    """A replaced word's span starts with what was said: all of `goed [: went]`."""
    try:
        words = scan_in_full(line, ca=False).written if "main" in record else None
    except MorpipeError:
        return []
    if words is None:
        spans = [word.span() for word in re.finditer("[^ ]+", line)]
    else:
        saids = (line.rfind(word.said, 0, word.start) if word.said else -1 for word in words)
        spans = [
            (word.start if said < 0 else said, word.stop + line.startswith("]", word.stop))
            for word, said in zip(words, saids, strict=True)
        ]
    return spans if len(spans) == len(record.get("words", ())) else []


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
