"""Cut a transcript's utterances into C-units, and mark their mazes, as a transcriber would.

Example:
    utseg asr.cha > cut.cha

A clause with a subject of its own opens a unit, and words that were taken back are retraced.
Only English is cut. Every other line comes out as it went in.
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_file, call
from morpipe.cutting.utseg import utseg
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_file(parser, "the transcript")
    parser.add_argument("--lang", metavar="CODE", help="the language, if the file states none")


def run(args: Namespace) -> None:
    write(call(utseg, args, args.file))
