"""Make a lexicon of morphs, from lemmas and their forms or from raw text."""

import math
from collections import Counter
from itertools import chain, islice
from typing import Unpack

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import FileKind, writes
from morpipe.stream.messages import counted, inform
from morpipe.stream.reading import as_records, read_input
from morpipe.stream.writing import replace_file
from morpipe.subword.learning.inflections import (
    TABLES,
    Inflection,
    morphs_of,
    read_treebank,
    read_unimorph,
    table_kind,
)
from morpipe.subword.learning.morph_discovery import CORPUS_WEIGHT, MAX_WORDS, discover_morphs
from morpipe.text.tokenizing.corpus import (
    TextSource,
    TokOptions,
    files_or_records,
    texts_of,
    tok_settings,
)
from morpipe.text.tokenizing.counting import count_tokens
from morpipe.text.tokenizing.token_settings import check_choice
from morpipe.ud.conllu import parse_sentences

FORMS = (*TABLES, "text", "jsonl")
# Each row is a word and then itself or its morphs. The last may be cut short.
_LEXICON = FileKind(
    "a lexicon of learn-morphs", rb"(?:(\S+)\t(?:\1|\S+\+\S+)\r?\n)+[^\n]*\Z", (".tsv", ".txt")
)


@writes(output=_LEXICON)
def learn_morphs(
    source: TextSource,
    *,
    corpus_weight: float = CORPUS_WEIGHT,
    max_words: int = MAX_WORDS,
    output: AnyPath | None = None,
    from_form: str | None = None,
    **options: Unpack[TokOptions],
) -> str:
    """Give the text of a lexicon, with rows such as `walked⇥walk+ed`, and save it as `output`.

    Each file is a treebank, a UniMorph table, or text. Where a table and the text both have a
    word, the table counts. `corpus_weight` and `max_words` are for text.
    """
    settings = tok_settings(options)
    if from_form:
        check_choice("form of input", from_form, FORMS)
    if not 0 < corpus_weight < math.inf:
        raise UsageError(f"a corpus weight of {corpus_weight} is not a number above 0")
    files, records = files_or_records(source)
    counts = count_tokens(texts_of(records), settings)
    inflections: Counter[Inflection] = Counter()
    for file in files:
        form, blocks = read_input(file, from_form)
        name, head = "stdin" if file == "-" else file, list(islice(blocks, 2))
        blocks = chain(head, blocks)
        if table := from_form or table_kind(line for block in head for line in block.lines):
            form = table
        if form == "conllu":
            lines = (line for block in blocks for line in block.lines)
            inflections.update(read_treebank(parse_sentences(lines, name)))
        elif form == "unimorph":
            inflections.update(read_unimorph(it for block in blocks for it in block.placed()))
        else:
            counts += count_tokens(texts_of(as_records(form, blocks)), settings)

    morphs = discover_morphs(counts, corpus_weight=corpus_weight, max_words=max_words)
    morphs |= morphs_of(inflections)
    rows = {word: parts for word, parts in morphs.items() if _fits_a_row(word)}
    cut = sum(len(parts) > 1 for parts in rows.values())
    inform(f"{counted(len(rows), 'word')}, {cut:,} of them in several morphs")
    text = "".join(f"{word}\t{'+'.join(rows[word])}\n" for word in sorted(rows))
    if output:
        replace_file(output, text.encode())
    return text


def _fits_a_row(word: str) -> bool:
    return "+" not in word and not word.startswith('"') and word.split() == [word]
