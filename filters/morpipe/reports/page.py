"""`ud2html`: one page that holds the utterances as data, and the script that draws them."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import orjson

from morpipe.mor.ud2mor import gra_label, ud2mor
from morpipe.reports.utterance import TaggedUtterance, read_utterances, warn_of_untagged
from morpipe.stream.records import Records

_BULLET = re.compile(" ?\x15[^\x15]*\x15")


def ud2html(records: Records, *, title: str = "") -> Iterator[str]:
    """The page, in pieces to be written one after another. Without a title it names its files."""
    template, style = _source("page.html"), _source("page.css")
    script = "\n".join(['"use strict";', *map(_source, ("search.js", "draw.js", "page.js"))])
    # The browser then runs no script but ours, and fetches nothing.
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src {_hash(script)}; base-uri 'none'; form-action 'none'"
    )
    head, tail = template.split("$utterances")
    yield Template(head).substitute(policy=policy, title=escape(title), style=style)
    untagged = 0
    for utterance in read_utterances(records):
        untagged += utterance.lacks_tags
        data = orjson.dumps(_filled(_utterance_data(utterance)), option=orjson.OPT_APPEND_NEWLINE)
        yield data.decode().replace("<", "\\u003c")  # so that no text can end the element
    yield Template(tail).substitute(script=script)
    warn_of_untagged(untagged)


def _source(name: str) -> str:
    return (files("morpipe.reports") / "web" / name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def _utterance_data(utterance: TaggedUtterance) -> dict[str, Any]:
    record = utterance.record
    mor, gra = _tiers(utterance)
    return {
        **{key: record.get(key) for key in ("file", "line", "speaker", "role")},
        "main": _BULLET.sub("", record.get("main", "")),
        "text": " ".join(record.get("words", ())) or record.get("text"),
        "age": _age(record["child_months"]) if "child_months" in record else None,
        "time": _clock(record["time"][0]) if "time" in record else None,
        "words": list(map(_filled, _words_data(utterance))),
        "mor": mor,
        "gra": gra,
        "problem": _problem(utterance),
    }


def _tiers(utterance: TaggedUtterance) -> tuple[str | None, str | None]:
    """The tiers that the record has or would get; if it is not tagged, those of its file."""
    record = utterance.record
    if not utterance.chunks:
        return record.get("old_mor"), record.get("old_gra")
    if "mor" not in record:
        record = next(ud2mor([record]))
    return record.get("mor"), record.get("gra")


def _words_data(utterance: TaggedUtterance) -> Iterator[dict[str, Any]]:
    marks, previous = utterance.marks, None
    for chunk in utterance.chunks:
        word = chunk.word
        joined, previous = word["word"] == previous, word["word"]
        mark = None if joined else marks.get(word["word"])
        yield {
            "form": word["form"],
            "chunk": chunk.text,
            "head": word["head"],
            "relation": gra_label(word["deprel"]),
            "joined": joined or None,
            "said": mark and mark.get("said"),
            "errors": mark and mark.get("errors"),
            "confidence": utterance.confidence(chunk),
        }


def _problem(utterance: TaggedUtterance) -> str | None:
    record = utterance.record
    if "error" in record:
        return f"Failed: {record['error']}"
    if "skip" in record:
        return f"Skipped: {record['skip']}"
    return "Not tagged" if utterance.lacks_tags else None


def _age(months: float) -> str:
    """As CHAT writes it: `2;06`."""
    return "{};{:02}".format(*divmod(int(months), 12))


def _clock(milliseconds: int) -> str:
    return "{}:{:02}".format(*divmod(milliseconds // 1000, 60))
