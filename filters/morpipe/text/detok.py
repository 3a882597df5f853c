"""The detokenizing stage."""

import re
from typing import Unpack

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import NO_SPACE_AFTER
from morpipe.stream.records import (
    Mwt,
    Record,
    Records,
    RecordStream,
    UdWord,
    is_settled,
    place_of,
    text_of,
)
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.tokenize import load_tokenizer, settings_with
from morpipe.text.tokenizing.detokenizer import Detokenizer
from morpipe.text.tokenizing.placeholders import values_in
from morpipe.text.tokenizing.token_settings import TokenizeOptions

_NO_ID = re.compile(r"(?<!\S)(?!-?[0-9]{1,18}(?!\S))\S{1,40}")


def detok(
    records: Records,
    *,
    tokenizer: AnyPath | Tokenizer | None = None,
    restore_placeholders: bool = False,
    **options: Unpack[TokenizeOptions],
) -> RecordStream:
    """Write `text` from `tokens`, else from `ud`, else from the tokens that `text` holds.

    It takes the options that made the tokens.
    """
    loaded = load_tokenizer(tokenizer)
    detokenizer = Detokenizer(settings_with(loaded, **options), restore_placeholders)

    def rebuild(record: Record) -> Record:
        if is_settled(record):
            return record
        if "ud" in record and "tokens" not in record:
            record["text"] = text_of_ud(record["ud"], record.get("mwt", []))
            return record
        text = text_of(record)
        tokens = record["tokens"] if "tokens" in record else detokenizer.split(text)
        values = values_in(text) if restore_placeholders and "tokens" in record else None
        record["text"] = detokenizer.join(
            _words(tokens, loaded, record) if loaded else tokens, values
        )
        return record

    return map(rebuild, records)


def with_pieces(records: Records, tokenizer: Tokenizer) -> RecordStream:
    """Give `tokens` to records whose `text` is a line of ids."""
    for record in records:
        try:
            if wrong := _NO_ID.search(line := text_of(record)):
                raise MorpipeError(
                    f"{wrong[0]!r} is no id", "ids are whole numbers, with spaces between"
                )
            record["tokens"] = tokenizer.pieces_of(map(int, line.split()))
        except MorpipeError as error:
            raise MorpipeError(error.reason, place=place_of(record)) from None
        yield record


def _words(pieces: list[str], tokenizer: Tokenizer, record: Record) -> list[str]:
    try:
        return tokenizer.vocabulary.tokens(tokenizer.ids_of(pieces))
    except MorpipeError as error:
        remedy = "for ids, give --from ids" if "".join(pieces).isdecimal() else ""
        raise MorpipeError(error.reason, remedy, place=place_of(record)) from None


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
            glued = same_word or any(map(NO_SPACE_AFTER.of, (word, ending.get(covered, word))))
            text.append("" if glued else " ")
    return "".join(text)
