"""Options that the commands which train, or run a teacher, have in common."""

from argparse import ArgumentParser

from morpipe.commands.options import OptionGroup, add_count, add_repeated, add_switch


def add_paths(parser: OptionGroup, flag: str, what: str) -> None:
    add_repeated(parser, flag, "FILE", f"{what}; may be repeated")


def add_related(parser: OptionGroup) -> None:
    add_paths(parser, "--related", "a treebank, as of a related language, for the teacher alone")


def add_variations(parser: OptionGroup) -> None:
    what = "sentences to make up from each tree, for the teacher to label (default: 2)"
    parser.add_argument("--variations", type=int, metavar="N", help=what)


def add_resume(parser: ArgumentParser) -> None:
    add_switch(parser, "--resume", "go on with a training that was stopped, if one was")


def add_machine(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="for the random choices (default: 0)")
    add("--device", default="cpu", help="where to run: cpu (the default), cuda, cuda:1 or mps")
    add_count(parser, "--threads", "CPU threads", 1)
