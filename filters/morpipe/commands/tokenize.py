"""Cut text into tokens or subwords, as OpenNMT's tokenizer does, and with its flags too.

Example:
    echo 'Hello, world!' | tokenize --joiner-annotate | detok
"""

import atexit
import gc
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict

from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.text_output import add_text_options, answer
from morpipe.commands.options.tokenizer_options import (
    ALIASES,
    add_run_options,
    add_tokenizer_options,
    tokenizer_options,
)
from morpipe.stream.errors import Status
from morpipe.stream.reading import as_records, read_input
from morpipe.stream.writing import write_bytes
from morpipe.text.tokenize import tokenize, tokenize_lines


def add_options(parser: ArgumentParser) -> None:
    add_text_options(parser)
    add_tokenizer_options(parser)
    add_run_options(parser)


def prepare(argv: Sequence[str]) -> list[str]:
    return respell(argv, add_options, ALIASES)


def run(args: Namespace) -> Status:
    options = tokenizer_options(args)
    settings = {**asdict(options), "nparallel": args.tokenizer_nparallel}
    form, blocks = read_input(args.files, args.from_form, exact=options.lossless)
    if form == "jsonl" or args.to_form == "jsonl":
        records = tokenize(as_records(form, blocks), **settings)
        return answer(records, form, args, lambda record: " ".join(record["tokens"]))
    atexit.register(gc.freeze)  # or Python spends its last moments freeing the cached words
    for lines in tokenize_lines((block.lines for block in blocks), **settings):
        write_bytes(b"\n".join(lines) + b"\n")
    return Status.DONE
