"""`ud2mor`: the %mor and %gra tiers of a tagged utterance."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache, partial

from morpipe.mor.analysis import final_words
from morpipe.mor.chunk_spelling import chunks_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Record, Records, RecordStream, UdWord, drop_stale
from morpipe.stream.terminators import CHAT_TERMINATORS
from morpipe.ud.alignment import by_word
from morpipe.ud.parses import Parses
from morpipe.ud.record_loop import each_record
from morpipe.ud.word import APOSTROPHES, word_set

_PREFIXES = word_set("ADP CCONJ DET SCONJ")
_HOSTS = word_set("ADJ ADV AUX NOUN NUM PROPN VERB")


def ud2mor(records: Records, *, preclitics: bool = False) -> RecordStream:
    """Give each record `mor` and `gra`, which TalkBank's validator accepts, or else `error`.

    With `preclitics`, a clitic before its host is joined by `$`, which the validator refuses.
    """
    return each_record(records, partial(_add_tiers, final_words, preclitics))


def spell_tiers(records: Records, *, preclitics: bool = False) -> RecordStream:
    """`ud2mor` for records that come straight from a tagger, which has checked them."""
    return each_record(records, partial(_add_tiers, _tagged_words, preclitics))


def spell_shut(parses: Parses, records: Mapping[int, Record], lang: str) -> None:
    """`spell_tiers`, without preclitics, for records that stand for finished, shut utterances."""
    kinds, _, ids, heads, owners = parses.words
    chunks = list(map(chunks_of(parses.distinct, lang).__getitem__, kinds))
    relations = map([word["deprel"] for word in parses.distinct].__getitem__, kinds)
    arcs = list(map(_relation, ids, heads, relations))
    spans, roots, _ = parses.utterances
    for at, record in records.items():
        span = spans[at]
        record["mor"] = _mor(record, chunks[span], owners[span])
        record["gra"] = _gra(arcs[span], roots[at])


def gra_label(deprel: str) -> str:
    """`ACL-RELCL` for `acl:relcl`."""
    return deprel.upper().replace(":", "-")


def _tagged_words(record: Record) -> list[UdWord]:
    ud = record["ud"]
    return ud[:-1] if "end" in ud[-1] else ud


def _add_tiers(
    words_of: Callable[[Record], list[UdWord]], preclitics: bool, record: Record
) -> None:
    drop_stale(record, "mor")
    if record.get("words") == []:
        return
    if (end := record.get("end", ".")) not in CHAT_TERMINATORS:
        raise MorpipeError(f"{end!r} is not a terminator that %mor can have")
    words = words_of(record)
    chunks, owners = chunks_of(words, record.get("lang", "")), [word["word"] for word in words]
    record["mor"] = _mor(record, chunks, owners, _after_preclitics(words) if preclitics else ())
    arcs = [_relation(word["id"], word["head"], word["deprel"]) for word in words]
    for word in words:
        if not word["head"]:
            record["gra"] = _gra(arcs, word["id"])


def _mor(
    record: Record, chunks: list[str], owners: Sequence[int], leant_on: Container[int] = ()
) -> str:
    """The chunks, with a space only between those of different words of the transcript."""
    end = record.get("end", ".")
    if len(chunks) == owners[-1] + 1:
        return f"{' '.join(chunks)} {end}"
    text = chunks[0]
    for at in range(1, len(chunks)):
        join = " " if owners[at] != owners[at - 1] else "$" if at + 1 in leant_on else "~"
        text += join + chunks[at]
    return f"{text} {end}"


def _gra(arcs: list[str], root: int) -> str:
    return f"{' '.join(arcs)} {_relation(len(arcs) + 1, root, 'punct')}"


@lru_cache(maxsize=1 << 13)
def _relation(index: int, head: int, deprel: str) -> str:
    return f"{index}|{head}|{gra_label(deprel)}"


def _after_preclitics(words: list[UdWord]) -> set[int]:
    return {word["id"] for group in by_word(words) for word in group[1 : _host(group) + 1]}


def _host(words: list[UdWord]) -> int:
    """How many words lean forward: up to an elided one (*l'eau*), or prefixes (as in Hebrew)."""
    elided = [n for n, word in enumerate(words[:-1], 1) if word["form"].endswith(APOSTROPHES)]
    if elided:
        return elided[-1]
    for at, word in enumerate(words):
        if word.get("upos") not in _PREFIXES:
            leans_back = word["form"].startswith(APOSTROPHES)
            return at if word.get("upos") in _HOSTS and not leans_back else 0
    return 0
