"""`ud-grep`: the records that match a query, and two ways to show them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, TypedDict, Unpack, overload

from morpipe.measures.scored_items import all_terms
from morpipe.search.choice import Choice
from morpipe.search.grep import judged, with_context
from morpipe.search.query import Query
from morpipe.search.terminal_columns import fitted, width_of
from morpipe.stream.arguments import Strings
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Match, Record, Records, RecordStream, Uncounted, place_of
from morpipe.stream.speakers import ADULT_MONTHS, short_age
from morpipe.stream.speech import SIGNED

_SIDE = 30  # columns of a concordance line on either side of the hit
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x14\x16-\x1f\x7f-\x9f\u2028\u2029]")  # \x15 is a bullet
_SIGNS = {kind: sign for sign, kind in SIGNED.items()}

_Item = tuple[str, int]  # a key of the record, and an index into its list


class GrepOptions(TypedDict, total=False):
    speaker: Strings
    gem: Strings
    invert_match: bool
    keep_all: bool
    context: int | None
    before_context: int | None
    after_context: int | None


@overload
def ud_grep(
    records: Records, query: str, *, count: Literal[False] = False, **options: Unpack[GrepOptions]
) -> RecordStream: ...


@overload
def ud_grep(
    records: Records, query: str, *, count: Literal[True], **options: Unpack[GrepOptions]
) -> int: ...


def ud_grep(
    records: Records,
    query: str,
    *,
    count: bool = False,
    speaker: Strings = (),
    gem: Strings = (),
    invert_match: bool = False,
    keep_all: bool = False,
    context: int | None = None,
    before_context: int | None = None,
    after_context: int | None = None,
) -> RecordStream | int:
    """The records that match, each with its `matches`; or, with `count`, how many they are.

    `ud_grep(records, "goed", speaker="CHI", context=1)` also gives what anyone said just before
    and after. `keep_all` gives the speakers' other records too, so that rates are of all speech.
    """
    before = (context if before_context is None else before_context) or 0
    after = (context if after_context is None else after_context) or 0
    if keep_all and (count or invert_match or before or after):
        raise UsageError("--keep-all passes on every record", "leave out -c, -v, -A, -B and -C")
    if min(before, after) < 0:
        raise UsageError("a context cannot be negative")
    choice = Choice(speaker, gem)
    verdicts = judged(records, Query(query, all_terms), choice, invert_match)
    if count:
        return sum(selected for _, selected in verdicts)
    if keep_all:
        return (record for record, _ in verdicts if choice.includes(record))
    return with_context(verdicts, before, after)


def kwic_lines(records: Records, *, divided: bool = False) -> Iterator[str]:
    """A concordance: a line for each match, and one for each record that has none."""
    widest = 0
    for record, follows in _with_succession(records):
        if divided and follows is False:
            yield "--"
        months = record.get("months")
        if months is None or months >= ADULT_MONTHS:  # what an adult says goes by the child's age
            months = record.get("child_months", months)
        age = "" if months is None else short_age(months)
        label = "  ".join(filter(None, (place_of(record), age, record.get("speaker"))))
        widest = max(widest, width_of(label))
        for line in _concordance(record):
            yield _UNPRINTABLE.sub(" ", f"{fitted(label, widest)}  {line}".rstrip())


def chat_lines(records: Records) -> Iterator[str]:
    """The utterances as the transcript has them, each run of them under its place."""
    for record, follows in _with_succession(records):
        lines = [] if follows else [f"@Comment:\t{place_of(record)}"]
        main = record.get("main") or " ".join(_shown_words(record))
        lines.append(f"*{record.get('speaker', 'UNK')}:\t{main}")
        for name in ("mor", "gra"):
            if tier := record.get(name) or record.get(f"old_{name}"):
                lines.append(f"%{name}:\t{tier}")
        yield from (_UNPRINTABLE.sub(" ", line) for line in lines)


def _with_succession(records: Records) -> Iterator[tuple[Record, bool | None]]:
    """Each record, and whether it follows the last in its transcript; `None` for the first."""
    expected = None
    for record in records:
        file, number = record.get("file"), record.get("utt", record.get("line", 0))
        yield record, expected and expected == (file, number)
        expected = (file, number + 1)


def _concordance(record: Record) -> Iterator[str]:
    matches = record.get("matches", ())
    items = _shown_items(record, any(match.keys() & {"uncounted", "omitted"} for match in matches))
    words, places = list(items.values()), {item: at for at, item in enumerate(items)}
    if "matches" not in record:
        yield " ".join(words) if record.get("words") else record.get("main", "")
    for match in matches:
        indexes = [places[item] for item in _items_of(match) if item in places] or [len(words) - 1]
        start, stop = min(indexes), max(indexes) + 1
        left = fitted(" ".join(words[max(start - _SIDE, 0) : start]), _SIDE, right=True)
        right = fitted(" ".join(words[stop : stop + _SIDE]), _SIDE)
        yield f"{left}  {' '.join(words[start:stop])}  {right}"


def _items_of(match: Match) -> Iterator[_Item]:
    yield from (("words", at) for at in match["words"])
    yield from (("uncounted", at) for at in match.get("uncounted", ()))
    yield from (("omitted", at) for at in match.get("omitted", ()))


def _shown_items(record: Record, with_uncounted: bool) -> dict[_Item, str]:
    """In the order in which they were said."""
    items = [(at, ("words", at), word) for at, word in enumerate(_shown_words(record))]
    beside = [
        (it["before"], ("uncounted", at), _shown_uncounted(it))
        for at, it in enumerate(record.get("uncounted", ()))
        if with_uncounted or it["kind"] == "unintelligible"  # without which the words mislead
    ]
    if with_uncounted:
        omitted = enumerate(record.get("omitted", ()))
        beside += [(it["before"], ("omitted", at), f"0{it['form']}") for at, it in omitted]
    items = sorted(beside + items, key=lambda item: item[0])
    return {item: text for _, item, text in items}


def _shown_uncounted(item: Uncounted) -> str:
    """A retraced word is in parentheses, as SALT writes a maze."""
    text = f"{item['said']} [: {item['text']}]" if "said" in item else item["text"]
    if sign := _SIGNS.get(item["kind"]):
        return f"&{sign}{text}"
    return text if item["kind"] == "unintelligible" else f"({text})"


def _shown_words(record: Record) -> list[str]:
    """With the terminator, and with replacements as CHAT writes them: `goed [: went]`."""
    words = list(record.get("words", ()))
    replaced = [mark for mark in record.get("marks", ()) if mark["word"] < len(words)]
    runs = groupby(
        enumerate(replaced), lambda pair: (pair[1].get("said"), pair[1]["word"] - pair[0])
    )
    for (said, _), run in runs:
        if said:
            indexes = [mark["word"] for _, mark in run]
            words[indexes[0]] = f"{said} [: {words[indexes[0]]}"
            words[indexes[-1]] += "]"
    return [*words, record["end"]] if "end" in record else words
