"""Learn a closed vocabulary of ids, and write it with the options and codes as one tokenizer file.

Example:
    learn-vocab --bpe-model codes --size 8000 -o tok.json train.txt
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from morpipe.commands.options import (
    add_count,
    add_output,
    add_repeated,
    add_text_input,
    call,
    show_unless_saved,
)
from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.tokenizer_options import ALIASES, add_piece_options, check_stdin
from morpipe.text.ids.learn_vocab import SIZE, learn_vocab
from morpipe.text.ids.tokenizer_file import format_tokenizer_file
from morpipe.text.tokenizing.token_settings import PieceOptions, flag_of

# The other learners' spelling, so that one list of options can serve them all.
_PREFIXED = {f"--tok_{name}": flag_of(name) for name in PieceOptions.__annotations__}


def add_options(parser: ArgumentParser) -> None:
    add_text_input(parser)
    add_output(parser, "the tokenizer file")
    add_count(parser, "--size", "the number of ids, with special tokens and 256 bytes", SIZE)
    add_repeated(
        parser, "--special", "TOKENS", "special tokens beside <s>,<pad>,</s>,<unk>, such as <mask>"
    )
    add_piece_options(parser)


prepare = partial(respell, add_options, ALIASES | _PREFIXED)


def run(args: Namespace) -> None:
    check_stdin(args)
    tokenizer = call(learn_vocab, args, args.files or "-")
    show_unless_saved(format_tokenizer_file(tokenizer.file), args.output)
