"""Find the utterances that have a word, a phrase or a construction.

Example:
    chat-extract corpus | ud-grep goed --speaker CHI --to kwic
    ud-grep '[lemma="go" & Tense="Past"] []{0,2} [upos="ADP"]' tagged.jsonl | ud2html > hits.html

Queries:
    goed | all gone | jump*     words and phrases, as written or as said, in any case
    [upos="VERB" & form!=".*s"] one UD word, by ud2table's columns and UD's features; a value
                                is a regular expression, and %c after it ignores case
    [head.lemma="want"]         its head; child.(deprel="obj" & upos="PRON") is one dependent
    <s> [] ([]? | []{2,3}) </s> the utterance's edges, any word, and ? * + {m,n}
    &-um | [uncounted="pause"]  fillers, fragments, pauses and retraced words, which are
                                searched only if the query names them
    [$progressive]              one of Brown's morphemes, or an item of IPSyn or DSS: [$Q8]
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from morpipe.commands.options import add_switch, call
from morpipe.commands.options.report_options import ReportInput, add_gem_options, add_report_options
from morpipe.reports.ud_grep import chat_lines, kwic_lines, ud_grep
from morpipe.search.query_parser import QueryError
from morpipe.stream.errors import ExitStatus, UsageError
from morpipe.stream.messages import warn
from morpipe.stream.records import RecordStream
from morpipe.stream.writing import write_lines, write_records


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query", metavar="QUERY", help="what to find; in single quotes, unless one word"
    )
    add_report_options(parser)
    add_gem_options(parser, rows=False)
    parser.add_argument(
        "--to",
        dest="to_form",
        choices=("jsonl", "kwic", "chat"),
        help="records for another command (the default), a concordance, or lines of CHAT",
    )
    parser.add_argument("-c", "--count", action="store_true", help="only count the utterances")
    parser.add_argument(
        "-v", "--invert-match", action="store_true", help="take those that do not match"
    )
    for flags, where in (
        (("-C", "--context"), "on either side"),
        (("-B", "--before-context"), "before"),
        (("-A", "--after-context"), "after"),
    ):
        parser.add_argument(
            *flags, type=_count, metavar="N", help=f"with N utterances {where}, by any speaker"
        )
    add_switch(
        parser,
        "--keep-all",
        "mark the matches and drop nothing, so that ud2freq's rates are of all speech",
    )


def run(args: Namespace) -> ExitStatus:
    if args.count and args.to_form:
        raise UsageError("-c prints only a number", "leave out --to")
    records = ReportInput(args)
    try:
        found = call(ud_grep, args, records)  # a bad query is refused before any input is awaited
        if isinstance(found, int):
            write_lines([str(found)])
        else:
            divided = any((args.context, args.before_context, args.after_context))
            _write(found, args.to_form, divided)
    except QueryError as error:
        for line in (error, *error.excerpt):
            warn(line)
        return error.status
    return records.status()


def _write(records: RecordStream, form: str | None, divided: bool) -> None:
    if form == "kwic":
        write_lines(kwic_lines(records, divided=divided))
    elif form == "chat":
        write_lines(chat_lines(records))
    else:
        write_records(records)


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ArgumentTypeError(f"{text!r} is not a number of utterances")
    return int(text)
