"""Write a CHAT transcript from typed lines, SALT, a table, captions, ELAN, Praat or Word.

Example:
    text2chat story.docx --age '4;02' --task narrative > story.cha

Typed lines are such as `C: he goed to the store.` A line counts as speech only where the file
shows whose it is. Headings, notes, and what has no form in CHAT are kept in comments.
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_file, call
from morpipe.commands.options.sample_options import add_sample_options
from morpipe.samples.text2chat import text2chat
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_file(parser, "the sample")
    add_sample_options(parser)
    parser.add_argument(
        "--age", help="the child's years;months, as '4;02' (default: as in the file)"
    )


def run(args: Namespace) -> None:
    write(call(text2chat, args, args.file))
