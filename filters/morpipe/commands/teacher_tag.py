"""Have a teacher label text, and write it as CoNLL-U for learn-tagger.

Example:
    teacher-tag --teacher teacher.safetensors stories.txt > labels.conllu
    learn-tagger train.conllu --labelled labels.conllu --lang cat -o cat.safetensors
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, call
from morpipe.commands.options.training_options import add_machine, add_paths, add_variations
from morpipe.stream.writing import write
from morpipe.taggers.fast.training.teaching.teacher_tag import teacher_tag


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "text with a sentence on each line, or records,")
    parser.add_argument("--teacher", required=True, metavar="MODEL", help="from learn-teacher")
    add_paths(parser, "--vary", "a treebank from whose trees to make up more sentences")
    add_variations(parser)
    add_machine(parser)


def run(args: Namespace) -> None:
    for sentence in call(teacher_tag, args, args.files):
        write(sentence)
