"""Spell the %mor and %gra tiers of tagged records.

Example:
    chat-extract f.cha | fast-tag | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, add_switch, call
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.reading import read_records
from morpipe.stream.writing import write_records


def add_stage_options(parser: ArgumentParser) -> None:
    add_switch(
        parser,
        "--preclitics",
        "join a clitic to a host after it with $, as CLAN did; TalkBank's validator wants ~",
    )


def add_options(parser: ArgumentParser) -> None:
    add_files(parser)
    add_stage_options(parser)


def run(args: Namespace) -> None:
    write_records(call(ud2mor, args, read_records(args.files)))
