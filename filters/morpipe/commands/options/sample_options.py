"""What `text2chat` and `chat-report` need to know about a sample."""

from argparse import ArgumentParser

from morpipe.samples.formats import FORMS
from morpipe.stream.tasks import TASKS


def add_sample_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="form",
        type=str.lower,
        choices=FORMS,
        metavar="FORMAT",
        help=f"one of {', '.join(FORMS)} (default: told from the file)",
    )
    parser.add_argument(
        "--child",
        metavar="LABEL",
        help="which speaker is the child, or all (default: told from the labels)",
    )
    parser.add_argument(
        "--lang", help="the language spoken, or several, as spa,eng (default: told from the file)"
    )
    parser.add_argument("--task", help=f"one of {', '.join(TASKS)} (default: as in the file)")
    parser.add_argument("--dialect", help="the child's dialect, as AAE (default: as in the file)")
    parser.add_argument(
        "--no-cut",
        dest="cut",
        action="store_false",
        help="leave sentences as typed: cut no clauses apart, and mark only exact repeats",
    )
