"""List morpipe's commands, or run one of them.

morpipe chat-extract f.cha | morpipe fast-tag | morpipe ud2mor | morpipe chat-inject f.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands import GROUPS
from morpipe.stream.writing import write_lines


def add_options(parser: ArgumentParser) -> None:
    pass


def run(args: Namespace) -> None:
    for title, commands in GROUPS.items():
        write_lines([title, *(f"  {name:16}{job}" for name, job in commands.items()), ""])
