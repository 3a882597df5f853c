"""The text that a learner reads, and the options that cut it into words."""

from collections.abc import Iterable, Iterator
from itertools import chain
from os import PathLike
from typing import Any, TypedDict, cast

from morpipe.stream.arguments import Paths, Strings, path_list
from morpipe.stream.messages import progress
from morpipe.stream.reading import parse_records, read_input
from morpipe.stream.records import Record, Records, is_settled, text_of
from morpipe.text.tokenizing.token_settings import TokenSettings

# Files of text or of records (`-` is standard input), or the records themselves.
TextSource = Paths | Records


class TokOptions(TypedDict, total=False):
    """How a learner cuts its text into words: the options of `tokenize`, after `tok_`."""

    tok_mode: str
    tok_compose: bool
    tok_no_substitution: bool
    tok_with_separators: bool
    tok_joiner_annotate: bool
    tok_joiner: str
    tok_joiner_new: bool
    tok_spacer_annotate: bool
    tok_spacer_new: bool
    tok_preserve_placeholders: bool
    tok_preserve_segmented_tokens: bool
    tok_support_prior_joiners: bool
    tok_case_feature: bool
    tok_case_markup: bool
    tok_soft_case_regions: bool
    tok_lang: str
    tok_segment_case: bool
    tok_segment_numbers: bool
    tok_segment_alphabet: Strings
    tok_segment_alphabet_change: bool
    tok_normalize_cmd: str
    tok_batchsize: int


def tok_settings(options: TokOptions, mode: str = TokenSettings.mode) -> TokenSettings:
    """`mode` is the learner's default."""
    for name in options.keys() - TokOptions.__optional_keys__:
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    given: dict[str, Any] = {name.removeprefix("tok_"): value for name, value in options.items()}
    given.setdefault("mode", mode)
    return TokenSettings(**given)


def files_or_records(source: TextSource) -> tuple[list[str], Records]:
    """One of the two is empty."""
    items: Iterator[Any] = iter([source] if isinstance(source, str | PathLike) else source)
    first = next(items, None)
    if isinstance(first, dict):
        return [], chain([cast(Record, first)], items)
    return path_list(first, items), []


def texts_of(source: TextSource, form: str | None = None, *, exact: bool = False) -> Iterable[str]:
    """Each line of text, and the text of each record that was not skipped and did not fail."""
    files, records = files_or_records(source)

    def texts() -> Iterator[str]:
        yield from _texts_of_records(records)
        for file in files:
            found, blocks = read_input(file, form, exact=exact)
            if found == "jsonl":
                yield from _texts_of_records(parse_records(blocks))
            else:
                yield from chain.from_iterable(block.lines for block in blocks)

    return progress(texts(), "lines")


def _texts_of_records(records: Records) -> Iterator[str]:
    return (text_of(record) for record in records if not is_settled(record))
