"""The public names of `import morpipe`. Everything else in the package may change."""

from morpipe.chat.extract import chat_extract
from morpipe.chat.inject import Summary, chat_inject
from morpipe.mor.mor2ud import mor2ud
from morpipe.mor.ud2mor import ud2mor
from morpipe.reports.mlu import ud2mlu
from morpipe.reports.page import ud2html
from morpipe.reports.table import ud2table
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.reading import read_records
from morpipe.stream.records import Mark, Mwt, Record, UdWord
from morpipe.stream.writing import write_records
from morpipe.taggers.fast.stage import fast_tag
from morpipe.taggers.stanza.stanza_tag import stanza_tag
from morpipe.text.detok import detok
from morpipe.text.normalize import normalize
from morpipe.text.tokenize import tokenize
from morpipe.ud.conllu import read_sentences
from morpipe.ud.conllu2ud import conllu2ud, put_back
from morpipe.ud.corrections.fix_tags import fix_tags
from morpipe.ud.corrections.rules import read_rules
from morpipe.ud.realign import realign
from morpipe.ud.ud2conllu import ud2conllu

__all__ = [
    "Mark",
    "MorpipeError",
    "Mwt",
    "Record",
    "Summary",
    "UdWord",
    "UsageError",
    "chat_extract",
    "chat_inject",
    "conllu2ud",
    "detok",
    "fast_tag",
    "fix_tags",
    "mor2ud",
    "normalize",
    "put_back",
    "read_records",
    "read_rules",
    "read_sentences",
    "realign",
    "stanza_tag",
    "tokenize",
    "ud2conllu",
    "ud2html",
    "ud2mlu",
    "ud2mor",
    "ud2table",
    "write_records",
]
