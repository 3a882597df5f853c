"""Which UD words belong to which of a record's `words`."""

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Mwt, Record, UdWord, drop_stale


def check_ids(ud: list[UdWord]) -> None:
    if any(word["id"] != number for number, word in enumerate(ud, 1)):
        raise MorpipeError("the ids in `ud` are not 1, 2, 3 and so on")


def is_aligned(record: Record) -> bool:
    """Whether `ud` has, in order, words for each of `words`, and then at most a terminator."""
    ud, index = record.get("ud", []), -1
    for number, word in enumerate(ud, 1):
        if word["id"] != number:
            return False
        if word.get("end"):
            if number < len(ud) or "word" in word:
                return False
        elif (own := word.get("word")) == index + 1:
            index += 1
        elif own != index:
            return False
    return "words" in record and index + 1 == len(record["words"])


def check_aligned(record: Record) -> None:
    """Raise an error that says which stage is missing."""
    if is_aligned(record):
        return
    if not record.get("ud"):
        raise MorpipeError("the record has no `ud`", "put a tagger, such as fast-tag, first")
    check_ids(record["ud"])
    raise MorpipeError("`ud` is not aligned with `words`", "put realign first")


def aligned_groups(record: Record) -> list[list[UdWord]]:
    """The UD words of each of `words`, or the error of `check_aligned`."""
    check_aligned(record)
    return by_word(record.get("ud", []))


def by_word(ud: list[UdWord]) -> list[list[UdWord]]:
    """Aligned UD words in a list for each of `words`, without the terminator."""
    groups: list[list[UdWord]] = []
    for word in ud:
        if word.get("word") == len(groups):
            groups.append([word])
        elif "word" in word:
            groups[-1].append(word)
    return groups


def mwt_of(ud: list[UdWord], words: list[str]) -> list[Mwt]:
    """A multi-word token for each of `words` that has several of these aligned UD words."""
    spans: dict[int, Mwt] = {}
    for word in ud:
        if (index := word.get("word")) is not None:
            span = spans.setdefault(index, {"first": word["id"], "last": 0, "form": words[index]})
            span["last"] = word["id"]
    return [span for span in spans.values() if span["last"] > span["first"]]


def set_analysis(record: Record, ud: list[UdWord], mwt: list[Mwt]) -> None:
    """Give a record its `ud` and `mwt`, and remove the tiers that were spelled from others."""
    record["ud"] = ud
    drop_stale(record, "mwt")
    if mwt:
        record["mwt"] = mwt
