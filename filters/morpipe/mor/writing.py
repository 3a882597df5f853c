"""`ud2mor`: the %mor and %gra tiers of a tagged utterance."""

from functools import lru_cache
from itertools import groupby

from morpipe.mor.chunks import chunk_words, spell_chunks
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Record, Records, Stream, UdWord
from morpipe.ud.stage import each_record
from morpipe.ud.word import APOSTROPHES, word_set

TERMINATORS = word_set('. ? ! +... +..? +/. +/? +//. +//? +"/. +". +!? +.')
_PREFIXES = word_set("ADP CCONJ DET SCONJ")
_HOSTS = word_set("ADJ ADV AUX NOUN NUM PROPN VERB")


def ud2mor(records: Records, *, preclitics: bool = False) -> Stream:
    """Give each record `mor` and `gra`, which TalkBank's validator accepts, or else `error`.

    With `preclitics`, a clitic before its host is joined by `$`, which the validator refuses.
    """
    return each_record(records, lambda record: _add_tiers(record, preclitics))


@lru_cache(maxsize=512)
def gra_label(deprel: str) -> str:
    """`ACL-RELCL` for `acl:relcl`."""
    return deprel.upper().replace(":", "-")


def _add_tiers(record: Record, preclitics: bool) -> None:
    record.pop("mor", None)
    record.pop("gra", None)
    if record.get("words") == []:
        return
    if (end := record.get("end", ".")) not in TERMINATORS:
        raise MorpipeError(f"{end!r} is not a terminator that %mor can have")
    words, _ = chunk_words(record)
    items = spell_chunks(record, words)
    if len(items) > len(record["words"]):
        items = _joined(items, words, preclitics)
    record["mor"] = f"{' '.join(items)} {end}"
    record["gra"] = _gra(words)


def _gra(words: list[UdWord]) -> str:
    relations, root = [], 0
    for word in words:
        relations.append(f"{word['id']}|{word['head']}|{gra_label(word['deprel'])}")
        if not word["head"]:
            root = word["id"]
    return f"{' '.join(relations)} {len(words) + 1}|{root}|PUNCT"


def _joined(chunks: list[str], words: list[UdWord], preclitics: bool) -> list[str]:
    """An item for each word of the transcript."""
    items, start = [], 0
    for _, members in groupby([word["word"] for word in words]):
        stop = start + len(list(members))
        host = start + _host(words[start:stop]) if preclitics else start
        items.append("$".join([*chunks[start:host], "~".join(chunks[host:stop])]))
        start = stop
    return items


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
