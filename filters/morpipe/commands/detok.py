"""Turn tokens back into text, undoing joiners, spacers, case and subwords.

Example:
    echo 'Hello, world!' | tokenize --lossless --case-markup | detok
    detok --tokenizer tok.json --from ids < output.ids
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from morpipe.commands.options import add_switch, call
from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.text_output import add_text_options, answer, check_ids
from morpipe.commands.options.tokenizer_options import ALIASES, add_quietly, check_stdin
from morpipe.stream.errors import ExitStatus
from morpipe.stream.reading import as_records, read_input
from morpipe.text.detok import detok, with_pieces
from morpipe.text.tokenize import load_tokenizer, settings_with

_SHOWN = {
    "joiner": "the joiner, if it is not ￭",
    "joiner-annotate": "the tokens have joiners (default: judged from each line)",
    "spacer-annotate": "the tokens have spacers, even in a line that shows none",
    "case-feature": "obey case labels, even in a line where some token has none",
    "with-separators": "runs of spaces are tokens",
    "lang": "restore capitals by the rules of this language, such as tr",
}


def add_options(parser: ArgumentParser) -> None:
    add_text_options(parser, ids="--from")
    add_switch(
        parser, "--restore-placeholders", "write the value of each ｟key：value｠ in its place"
    )
    add_quietly(parser, _SHOWN)


prepare = partial(respell, add_options, ALIASES)


def run(args: Namespace) -> ExitStatus:
    check_stdin(args)
    check_ids(args.from_form, args.tokenizer)
    tokenizer = load_tokenizer(args.tokenizer)
    call(settings_with, args, tokenizer)  # bad options are refused before any input is awaited
    form, blocks = read_input(args.files, args.from_form)
    records = as_records(form, blocks)
    if tokenizer and form == "ids":
        form, records = "text", with_pieces(records, tokenizer)
    rebuilt = call(detok, args, records, tokenizer=tokenizer)
    return answer(rebuilt, args.to_form or form, args.keep_going)
