"""`--resegment`: a model's own word boundaries, for scripts without spaces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import regex
from more_itertools import split_when, triplewise

from morpipe.stream.records import Record, drop_stale, renumber_words
from morpipe.taggers.model import WordFinder
from morpipe.taggers.utterances import MAX_WORDS

# Words in Latin letters, as in romanized transcripts, keep the spaces that they need.
_IN_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+")


def resegment(records: Sequence[Record], model: WordFinder) -> None:
    """Rewrite `words` with the same characters. Marked words and punctuation stay as they are."""
    plans = [list(_stretches(record)) for record in records]
    texts = list(dict.fromkeys(text for plan in plans for _, text in plan if text))
    cuts = dict(zip(texts, model.segment(texts), strict=True))
    for record, plan in zip(records, plans, strict=True):
        words: list[str] = []
        moved: dict[int, int] = defaultdict(words.__len__)  # what is past the end stays there
        for indexes, text in plan:
            moved |= dict.fromkeys(indexes, len(words))
            words += cuts[text] if text else [record["words"][at] for at in indexes]
        if record.get("text") == " ".join(record["words"]):
            record["text"] = " ".join(words)
        record["words"] = words
        drop_stale(record)
        renumber_words(record, moved.__getitem__)


def _stretches(record: Record) -> Iterator[tuple[list[int], str]]:
    """Runs of words, each with its text if it may be cut anew."""
    words = record["words"]
    marked = {mark["word"] for mark in record.get("marks", [])}
    free = [at not in marked and bool(_IN_SCRIPT.fullmatch(word)) for at, word in enumerate(words)]
    neighbours = _neighbours(record)

    def is_parted(a: int, b: int) -> bool:
        return not (free[a] and free[b] and (words[a], words[b]) in neighbours)

    for run in split_when(range(len(words)), is_parted):
        text = "".join(words[at] for at in run)
        yield run, text if free[run[0]] and len(text) <= 4 * MAX_WORDS else ""


def _neighbours(record: Record) -> set[tuple[str, str]]:
    """Words that are written side by side, with no pause between them and no code after."""
    written = record["main"].split() if "main" in record else record["words"]
    return {(a, b) for a, b, after in triplewise([*written, ""]) if not after.startswith("[")}
