"""`ud2mor`: the %mor and %gra tiers of a tagged utterance."""

from collections.abc import Callable
from functools import lru_cache, partial

from morpipe.mor.analysis import final_words
from morpipe.mor.chunk_spelling import chunks_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Record, Records, RecordStream, UdWord, drop_stale
from morpipe.stream.terminators import CHAT_TERMINATORS
from morpipe.ud.alignment import by_word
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
    chunks = chunks_of(words, record.get("lang", ""))
    has_clitics = len(chunks) > len(record["words"])
    items = _joined(chunks, words, preclitics) if has_clitics else " ".join(chunks)
    record["mor"] = f"{items} {end}"
    record["gra"] = _gra(words)


def _gra(words: list[UdWord]) -> str:
    arcs, root = [], 0
    for word in words:
        arcs.append(_relation(word["id"], head := word["head"], word["deprel"]))
        if not head:
            root = word["id"]
    arcs.append(_relation(len(words) + 1, root, "punct"))
    return " ".join(arcs)


@lru_cache(maxsize=1 << 13)
def _relation(index: int, head: int, deprel: str) -> str:
    return f"{index}|{head}|{gra_label(deprel)}"


def _joined(chunks: list[str], words: list[UdWord], preclitics: bool) -> str:
    """The chunks, with a space only between those of different words of the transcript."""
    joins = {}
    if preclitics:
        joins = {
            word["id"]: "$" for group in by_word(words) for word in group[1 : _host(group) + 1]
        }
    parts: list[str] = []
    index = -1
    for word, chunk in zip(words, chunks, strict=True):
        parts += joins.get(word["id"], "~") if word["word"] == index else " ", chunk
        index = word["word"]
    return "".join(parts[1:])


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
