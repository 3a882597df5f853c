"""Train a large, slow tagger, whose labels teach a model for fast-tag.

Example:
    learn-teacher train.conllu --encoder FacebookAI/xlm-roberta-base -o teacher.safetensors
    teacher-tag --teacher teacher.safetensors stories.txt > labels.conllu
    learn-tagger train.conllu --labelled labels.conllu --lang cat -o cat.safetensors
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, call, positive
from morpipe.commands.options.training_options import (
    add_machine,
    add_paths,
    add_related,
    add_resume,
)
from morpipe.taggers.fast.training.teaching.learn_teacher import learn_teacher


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_files(parser, "treebanks, plain or gzipped,")
    add("-o", "--output", required=True, metavar="MODEL", help="the file to write")
    add(
        "--encoder",
        required=True,
        metavar="ENCODER",
        help="a pretrained encoder of BERT's kind: a folder, or a name at huggingface.co",
    )
    add_paths(parser, "--dev", "a treebank on which to score each epoch")
    add_related(parser)
    add("--epochs", type=positive, metavar="N", help="passes (default: 2)")
    add("--layers", type=positive, metavar="N", help="the encoder's layers to keep (default: 9)")
    add_resume(parser)
    add_machine(parser)


def run(args: Namespace) -> None:
    call(learn_teacher, args, args.files)
