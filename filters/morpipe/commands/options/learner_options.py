"""What the subword commands share: counting the words of their input, and writing codes."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from morpipe.commands.options import add_files, add_from
from morpipe.commands.options.tokenizer_options import tokenizer_options
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, progress, warn
from morpipe.stream.reading import parse_records, read_input
from morpipe.stream.records import is_settled
from morpipe.stream.writing import replace_file, write
from morpipe.subword.codes import Codes, Pair
from morpipe.subword.codes_file import format_codes
from morpipe.text.counting import count_tokens
from morpipe.text.records import text_of

ALIASES = {"--save-bpe": "--output"}


def add_input_and_output(parser: ArgumentParser) -> None:
    add_files(parser, "text or records")
    add_from(parser)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the codes here (default: standard output)"
    )


def check_output(args: Namespace) -> None:
    """Refuse now what could otherwise be refused only when the learning is done."""
    if args.output in (None, "-"):
        return
    target = Path(args.output)
    if not target.parent.is_dir():
        raise MorpipeError("cannot be written: there is no such folder", place=args.output)
    sources = [*args.files, *filter(None, map(vars(args).get, ("lexicon", "segmentations")))]
    if target.is_file() and any(name != "-" and target.samefile(name) for name in sources):
        raise MorpipeError("is also an input", "save the codes elsewhere", place=args.output)


def count_words(files: Sequence[str], args: Namespace) -> Counter[str]:
    options = tokenizer_options(args)
    form, blocks = read_input(files, args.from_form)
    if form == "jsonl":
        lines = (text_of(record) for record in parse_records(blocks) if not is_settled(record))
    else:
        lines = (line for block in blocks for line in block.lines)
    return count_tokens(progress(lines, "lines"), options)


def watch_merges(merges: Iterator[Pair], wanted: int) -> Iterable[Pair]:
    """Show progress, and say so if the text runs out of merges."""
    learned = list(progress(merges, "merges", wanted))
    if len(learned) < wanted:
        problem = f"the text ran out after {counted(len(learned), 'merge')} of {wanted:,}"
        warn(f"{problem}: no other pair is frequent enough")
    return learned


def write_codes(codes: Codes, args: Namespace) -> None:
    if args.output in (None, "-"):
        write(format_codes(codes))
    else:
        replace_file(args.output, format_codes(codes).encode())
