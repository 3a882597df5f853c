"""Train a model for fast-tag from CoNLL-U, in any language.

Example:
    learn-tagger train.conllu --dev dev.conllu --lang yue -o yue.safetensors
    chat-extract f.cha | fast-tag --model yue.safetensors | ud2mor | chat-inject f.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, positive
from morpipe.taggers.fast.training.learn_tagger import learn_tagger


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
        "(default: every twentieth sentence, if there are 200 and no --init)",
    )
    add("--init", metavar="MODEL", help="adapt this model, or a bundled one: en, fr, es or it")
    add("--vectors", metavar="FOLDER", help="use the word pieces of this BERT-like model")
    add("--lemmas", metavar="FILE", help="lines of `form UPOS lemma` to add to the model")
    add(
        "--epochs",
        type=positive,
        metavar="N",
        help="passes (default: 30; 10 with --teacher; 8 with --init)",
    )
    add("--layers", type=positive, metavar="N", help="LSTM layers (default: 3)")
    add("--width", type=positive, metavar="N", help="their width, a multiple of 32 (default: 128)")
    add("--seed", type=int, default=0, metavar="N", help="for the random choices (default: 0)")
    add("--resume", action="store_true", help="go on with a training that was stopped, if one was")
    add("--device", default="cpu", help="where to run: cpu (the default), cuda, cuda:1 or mps")
    add("--threads", type=positive, default=1, metavar="N", help="CPU threads (default: 1)")

    add = parser.add_argument_group("learning from a teacher").add_argument
    add(
        "--teacher",
        metavar="ENCODER",
        help="fine-tune this pretrained encoder (a folder, or a name at huggingface.co) on the "
        "treebanks, and learn from the text that it labels too",
    )
    add(
        "--unlabelled",
        action="append",
        default=[],
        metavar="FILE",
        help="text for it to label, a sentence a line, or records; may be repeated",
    )
    add(
        "--related",
        action="append",
        default=[],
        metavar="FILE",
        help="a treebank, as of a related language, for the teacher alone; may be repeated",
    )
    add(
        "--variations",
        type=int,
        metavar="N",
        help="sentences to make up from each tree, for it to label (default: 2)",
    )
    add("--teacher-epochs", type=positive, metavar="N", help="its passes (default: 4)")


def run(args: Namespace) -> None:
    learn_tagger(
        args.files,
        args.output,
        lang=args.lang,
        dev=args.dev,
        init=args.init,
        vectors=args.vectors,
        lemmas=args.lemmas,
        epochs=args.epochs,
        layers=args.layers,
        width=args.width,
        teacher=args.teacher,
        unlabelled=args.unlabelled,
        related=args.related,
        variations=args.variations,
        teacher_epochs=args.teacher_epochs,
        seed=args.seed,
        resume=args.resume,
        device=args.device,
        threads=args.threads,
    )
