"""Train a model for fast-tag from CoNLL-U, in any language.

Example:
    learn-tagger train.conllu --dev dev.conllu --lang yue -o yue.safetensors
    chat-extract f.cha | fast-tag --model yue.safetensors | ud2mor | chat-inject f.cha
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from morpipe.commands.options import add_files, positive
from morpipe.stream.errors import UsageError
from morpipe.taggers.fast.training.recipe import Recipe
from morpipe.ud.conllu import read_sentences


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_files(parser, "treebanks, plain or gzipped,")
    add("-o", "--output", required=True, metavar="MODEL", help="the file to write")
    add("--lang", metavar="CODE", help="the model's language (default: that of --init)")
    add(
        "--dev",
        action="append",
        default=[],
        metavar="FILE",
        help="a treebank on which to score each epoch and choose the best; may be repeated "
        "(default: every twentieth sentence, if there are 200)",
    )
    add("--init", type=Path, metavar="MODEL", help="adapt this model; en is the bundled one")
    add(
        "--vectors", type=Path, metavar="FOLDER", help="use the word pieces of this BERT-like model"
    )
    add(
        "--lemmas", type=Path, metavar="FILE", help="lines of `form UPOS lemma` to add to the model"
    )
    add("--epochs", type=positive, metavar="N", help="passes (default: 30, or 8 with --init)")
    add("--layers", type=positive, metavar="N", help="LSTM layers (default: 3)")
    add("--width", type=positive, metavar="N", help="their width, a multiple of 32 (default: 128)")
    add("--seed", type=int, default=0, metavar="N", help="for the random choices (default: 0)")
    add("--resume", action="store_true", help="go on from MODEL.checkpoint, if there is one")
    add("--device", default="cpu", help="where to run: cpu (the default), cuda, cuda:1 or mps")
    add("--threads", type=positive, default=1, metavar="N", help="CPU threads (default: 1)")


def run(args: Namespace) -> None:
    recipe = Recipe(
        lang=args.lang,
        init=args.init,
        vectors=args.vectors,
        lemmas=args.lemmas,
        epochs=args.epochs,
        layers=args.layers,
        width=args.width,
        seed=args.seed,
    )
    if os.path.realpath(args.output) in map(os.path.realpath, [*args.files, *args.dev]):
        raise UsageError(f"the model would overwrite the treebank {args.output}")
    from morpipe.taggers.fast.training.trainer import learn_tagger  # torch takes a second to import

    learn_tagger(
        read_sentences(args.files),
        args.output,
        recipe,
        dev=read_sentences(args.dev) if args.dev else None,
        resume=args.resume,
        device=args.device,
        threads=args.threads,
    )
