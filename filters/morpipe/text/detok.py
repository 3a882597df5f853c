"""The detokenizing stage."""

from typing import Any

from morpipe.stream.records import Mwt, Record, Records, Stream, UdWord, is_settled
from morpipe.text.detokenizer import Detokenizer
from morpipe.text.placeholders import values_in
from morpipe.text.records import text_of
from morpipe.text.token_settings import TokenSettings


def detok(records: Records, *, restore_placeholders: bool = False, **options: Any) -> Stream:
    """Write `text` from `tokens`, else from `ud`, else from the tokens that `text` holds."""
    detokenizer = Detokenizer(TokenSettings(**options), restore_placeholders)

    def rebuild(record: Record) -> Record:
        if is_settled(record):
            return record
        if "tokens" in record:
            values = values_in(text_of(record)) if restore_placeholders else None
            record["text"] = detokenizer.join(record["tokens"], values)
        elif "ud" in record:
            record["text"] = text_of_ud(record["ud"], record.get("mwt", []))
        else:
            record["text"] = detokenizer.join(detokenizer.split(text_of(record)))
        return record

    return map(rebuild, records)


def text_of_ud(words: list[UdWord], mwt: list[Mwt]) -> str:
    """Multi-word tokens replace their words, and the parts of one aligned word stay together."""
    starting = {token["first"]: token for token in mwt}
    ending = {token["last"]: token for token in mwt}
    text = []
    covered = 0  # the last id that has been written
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word["id"] > covered:
            token = starting.get(word["id"])
            text.append(token["form"] if token else word["form"])
            covered = token["last"] if token else word["id"]
        if following and following["id"] > covered:
            same_word = "word" in word and word["word"] == following.get("word")
            glued = same_word or _has_no_space(word) or _has_no_space(ending.get(covered, word))
            text.append("" if glued else " ")
    return "".join(text)


def _has_no_space(item: UdWord | Mwt) -> bool:
    return "SpaceAfter=No" in item.get("misc", "").split("|")
