"""Cut text into tokens or subwords, as OpenNMT's tokenizer does, and with its flags too.

Example:
    echo 'Hello, world!' | tokenize --joiner-annotate | detok
    tokenize --tokenizer tok.json --to ids < train.txt > train.ids
"""

from argparse import ArgumentParser, Namespace
from functools import partial

import orjson

from morpipe.commands.options import call
from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.text_output import add_text_options, answer, check_ids
from morpipe.commands.options.tokenizer_options import ALIASES, add_tokenize_options, check_stdin
from morpipe.stream.errors import ExitStatus
from morpipe.stream.reading import as_records, read_input
from morpipe.stream.records import Record, place_of
from morpipe.stream.writing import write_bytes
from morpipe.text.tokenize import (
    check_readable,
    load_tokenizer,
    settings_with,
    tokenize,
    tokenize_blocks,
)

_MANY_TOKENS = 10_000


def add_options(parser: ArgumentParser) -> None:
    add_text_options(parser, ids="--to")
    add_tokenize_options(parser)


prepare = partial(respell, add_options, ALIASES)


def run(args: Namespace) -> ExitStatus:
    check_stdin(args)
    check_ids(args.to_form, args.tokenizer)
    tokenizer = load_tokenizer(args.tokenizer)
    exact = call(settings_with, args, tokenizer).lossless
    form, blocks = read_input(args.files, args.from_form, exact=exact)
    to_ids = args.to_form == "ids"

    def line_of(record: Record) -> str:
        tokens = record["tokens"]
        return " ".join(map(str, tokenizer.ids_of(tokens)) if tokenizer and to_ids else tokens)

    if "jsonl" in (form, args.to_form):
        records = call(tokenize, args, as_records(form, blocks), tokenizer=tokenizer)
        return answer(map(_readable, records), args.to_form or form, args.keep_going, line_of)
    for lines in call(tokenize_blocks, args, blocks, tokenizer=tokenizer, ids=to_ids):
        write_bytes(b"\n".join([*lines, b""]))
    return ExitStatus.DONE


def _readable(record: Record) -> Record:
    if len(record.get("tokens", ())) > _MANY_TOKENS:
        check_readable(len(orjson.dumps(record)), place_of(record))
    return record
