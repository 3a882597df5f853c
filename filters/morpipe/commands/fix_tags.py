"""Apply a table of corrections to the tagger's words, and say how often each one fired.

Example:
    chat-extract f.cha | fast-tag | fix-tags fixes.tsv | ud2mor | chat-inject f.cha

RULES is a TSV or CSV whose first row names the columns. A rule needs a form and one change:

    conditions  form, tag, speaker, lang, match_case
    changes     new_lemma, new_tag, new_feats, new_deprel, split

    form     tag   split     new_lemma  new_tag
    leaves   VERB            leave
    whatcha        what cha  what you   PRON PRON
"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from morpipe.commands.options import add_files
from morpipe.stream.reading import read_records
from morpipe.stream.records import Records, Stream
from morpipe.stream.writing import write_records
from morpipe.ud.corrections.fix_tags import fix_tags, report_fired
from morpipe.ud.corrections.rules import read_rules


class Fixes:
    """A rules file, read and checked at once, so that a bad rule stops a run before its output."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.rules = read_rules(path)
        self.fired: Counter[int] = Counter()

    def apply(self, records: Records) -> Stream:
        return fix_tags(records, self.rules, fired=self.fired)

    def report(self) -> None:
        report_fired(self.rules, self.fired, self.path)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help="the table of corrections")
    add_files(parser)


def run(args: Namespace) -> None:
    fixes = Fixes(args.rules)
    write_records(fixes.apply(read_records(args.files)))
    fixes.report()
