"""Which UD words belong to which of a record's `words`."""

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Mwt, Record, UdWord


def check_ids(ud: list[UdWord]) -> None:
    if any(word["id"] != number for number, word in enumerate(ud, 1)):
        raise MorpipeError("the ids in `ud` are not 1, 2, 3 and so on")


def groups_of(record: Record) -> list[list[UdWord]] | None:
    """The UD words of each of `words`, or None if `ud` is not aligned with them."""
    ud = record.get("ud", [])
    groups: list[list[UdWord]] = []
    count = 0
    for number, word in enumerate(ud, 1):
        index = word.get("word")
        if word["id"] != number:
            return None
        if word.get("end"):
            if number != len(ud) or index is not None:
                return None
        elif index == count:
            groups.append([word])
            count += 1
        elif index == count - 1:
            groups[-1].append(word)
        else:
            return None
    return groups if "words" in record and count == len(record["words"]) else None


def aligned_groups(record: Record) -> list[list[UdWord]]:
    """The UD words of each of `words`, or an error that says which stage is missing."""
    if (groups := groups_of(record)) is not None:
        return groups
    if not record.get("ud"):
        raise MorpipeError("the record has no `ud`", "put a tagger, such as fast-tag, first")
    check_ids(record["ud"])
    raise MorpipeError("`ud` is not aligned with `words`", "put realign first")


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
    if mwt:
        record["mwt"] = mwt
    else:
        record.pop("mwt", None)
    record.pop("mor", None)
    record.pop("gra", None)
