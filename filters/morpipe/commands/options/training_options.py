"""Options that the commands which train, or run a teacher, have in common."""

from argparse import ArgumentParser, _ArgumentGroup

from morpipe.commands.options import positive


def add_paths(parser: ArgumentParser | _ArgumentGroup, flag: str, what: str) -> None:
    parser.add_argument(
        flag, action="append", default=[], metavar="FILE", help=f"{what}; may be repeated"
    )


def add_related(parser: ArgumentParser | _ArgumentGroup) -> None:
    add_paths(parser, "--related", "a treebank, as of a related language, for the teacher alone")


def add_variations(parser: ArgumentParser | _ArgumentGroup) -> None:
    what = "sentences to make up from each tree, for the teacher to label (default: 2)"
    parser.add_argument("--variations", type=int, metavar="N", help=what)


def add_resume(parser: ArgumentParser) -> None:
    what = "go on with a training that was stopped, if one was"
    parser.add_argument("--resume", action="store_true", help=what)


def add_machine(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="for the random choices (default: 0)")
    add("--device", default="cpu", help="where to run: cpu (the default), cuda, cuda:1 or mps")
    add("--threads", type=positive, default=1, metavar="N", help="CPU threads (default: 1)")
