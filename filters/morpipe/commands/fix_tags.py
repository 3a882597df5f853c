"""Apply a table of corrections to the tagger's words, and say how often each one fired.

Example:
    chat-extract f.cha | fast-tag | fix-tags fixes.tsv | ud2mor | chat-inject f.cha

RULES is a TSV, CSV or .xlsx whose first row names the columns. A rule needs a form and one change:

    conditions  form, tag, speaker, lang, match_case
    changes     new_lemma, new_tag, new_feats, new_deprel, split

    form     tag   split     new_lemma  new_tag
    leaves   VERB            leave
    whatcha        what cha  what you   PRON PRON
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files
from morpipe.stream.reading import read_records
from morpipe.stream.writing import write_records
from morpipe.taggers.corrections.fix_tags import fix_tags


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help="the table of corrections")
    add_files(parser)


def run(args: Namespace) -> None:
    write_records(fix_tags(read_records(args.files), args.rules))
