"""Train a model for fast-tag from CoNLL-U, in any language.

Example:
    learn-tagger train.conllu --dev dev.conllu --lang yue -o yue.safetensors
    chat-extract f.cha | fast-tag --model yue.safetensors | ud2mor | chat-inject f.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, call, positive
from morpipe.commands.options.training_options import (
    add_machine,
    add_paths,
    add_related,
    add_resume,
    add_variations,
)
from morpipe.taggers.fast.training.learn_tagger import learn_tagger


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_files(parser, "treebanks, plain or gzipped,")
    add("-o", "--output", required=True, metavar="MODEL", help="the file to write")
    add("--lang", metavar="CODE", help="the model's language (default: that of --init)")
    add_paths(
        parser,
        "--dev",
        "a treebank on which to score each epoch and choose the best "
        "(default: every twentieth sentence, if there are 200 and no --init)",
    )
    add_paths(parser, "--labelled", "CoNLL-U from teacher-tag, to learn from too")
    add("--init", metavar="MODEL", help="adapt this model, or a bundled one: en, fr, es or it")
    add("--vectors", metavar="FOLDER", help="use the word pieces of this BERT-like model")
    add("--lemmas", metavar="FILE", help="lines of `form UPOS lemma` to add to the model")
    add(
        "--epochs",
        type=positive,
        metavar="N",
        help="passes (default: 30; 10 with a teacher's labels; 8 with --init)",
    )
    add("--layers", type=positive, metavar="N", help="LSTM layers (default: 3)")
    add("--width", type=positive, metavar="N", help="their width, a multiple of 32 (default: 128)")
    add_resume(parser)
    add_machine(parser)

    group = parser.add_argument_group("running learn-teacher and teacher-tag first")
    group.add_argument(
        "--teacher",
        metavar="ENCODER",
        help="make a teacher of this pretrained encoder (a folder, or a name at huggingface.co), "
        "and learn from the text that it labels too",
    )
    add_paths(group, "--unlabelled", "text for it to label, a sentence a line, or records")
    add_related(group)
    add_variations(group)
    group.add_argument("--teacher-epochs", type=positive, metavar="N", help="passes (default: 2)")


def run(args: Namespace) -> None:
    call(learn_tagger, args, args.files)
