"""Write a record for each utterance of CHAT transcripts, with the words that %mor counts.

Example:
    chat-extract f.cha | fast-tag | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.chat.corpus import STDIN
from morpipe.chat.extract import chat_extract
from morpipe.commands.options import add_files, add_switch, call
from morpipe.stream.writing import write_records


def add_stage_options(parser: ArgumentParser) -> None:
    add_switch(parser, "--keep-existing", "skip utterances whose tiers still fit their words")
    parser.add_argument(
        "--before",
        metavar="OLD",
        help="skip utterances whose words are as in this older copy of the file or folder",
    )


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "transcripts, or folders of them,")
    add_switch(parser, "--tiers", "add the tiers that the file has, for mor2ud")
    add_switch(parser, "--names", "add each speaker's name and date of birth")
    add_stage_options(parser)


def run(args: Namespace) -> None:
    write_records(call(chat_extract, args, args.files or [STDIN]))
