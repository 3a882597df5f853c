"""Which UD words belong to which of a record's `words`."""

from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import NO_SPACE_AFTER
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
    tokens: list[Mwt] = []
    before = None
    for word in ud:
        if (index := word.get("word")) == before and index is not None:
            if not tokens or tokens[-1]["last"] != word["id"] - 1:
                tokens.append({"first": word["id"] - 1, "last": 0, "form": words[index]})
            tokens[-1]["last"] = word["id"]
        before = index
    return tokens


def tokens_by_word(record: Record) -> dict[int, UdWord | Mwt]:
    """The token of each of `words`: its multi-word token, or else its one UD word."""
    ud = record["ud"]
    tokens: dict[int, UdWord | Mwt] = {word["word"]: word for word in ud if "word" in word}
    return tokens | {ud[token["first"] - 1]["word"]: token for token in record.get("mwt", ())}


def spaceless_words(record: Record) -> set[int]:
    """The indexes of those of `words` after which there was no space."""
    lasts = {word["word"]: word for word in record.get("ud", ()) if "word" in word}
    tokens = {token["last"] for token in record.get("mwt", ()) if NO_SPACE_AFTER.of(token)}
    return {at for at, last in lasts.items() if last["id"] in tokens or NO_SPACE_AFTER.of(last)}


def set_analysis(record: Record, ud: list[UdWord], mwt: list[Mwt]) -> None:
    """Give a record its `ud` and `mwt`, which are yet to be finished, and remove older tiers."""
    record["ud"] = ud
    drop_stale(record, "mwt")
    if mwt:
        record["mwt"] = mwt
