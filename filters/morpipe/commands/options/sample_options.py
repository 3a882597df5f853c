"""What `text2chat` and `chat-report` need to know about a sample."""

from argparse import ArgumentParser

from morpipe.samples.sample_formats import READERS


def add_sample_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="from_form",
        type=str.lower,
        choices=READERS,
        help="the sample's format (default: told from the file)",
    )
    parser.add_argument(
        "--child",
        metavar="LABEL",
        help="which speaker is the child (default: told from the labels)",
    )
    parser.add_argument("--lang", help="the language spoken (default: as in the file, or English)")
