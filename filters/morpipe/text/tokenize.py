"""The tokenizing stage, over records or over plain lines."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, count
from typing import Any, TypeVar

from more_itertools import divide, sliced

from morpipe.stream.batches import batches
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Records, Stream, is_settled
from morpipe.text.line_tokenizer import LineTokenizer
from morpipe.text.normalize_cmd import run_normalizer
from morpipe.text.records import text_of
from morpipe.text.token_settings import TokenSettings

T = TypeVar("T")

MAX_PROCESSES = 128


def tokenize(records: Records, *, nparallel: int = 1, **options: Any) -> Stream:
    """Add `tokens` to each record. The options are the fields of `TokenSettings`."""
    return _tokenize(records, LineTokenizer(TokenSettings(**options)), nparallel)


def tokenize_lines(
    blocks: Iterable[list[str]], *, nparallel: int = 1, **options: Any
) -> Iterator[list[bytes]]:
    """Lists of lines into lists of printed lines, in UTF-8. This spares making records."""
    tokenizer = LineTokenizer(TokenSettings(**options))
    if size := _batch_size(tokenizer.options, nparallel):
        blocks = (list(chain.from_iterable(batch)) for batch in batches(blocks, size, len))
    with _engine(tokenizer.line, tokenizer.options, nparallel) as work:
        yield from map(work, blocks)


def _tokenize(records: Records, tokenizer: LineTokenizer, nparallel: int) -> Stream:
    size = _batch_size(tokenizer.options, nparallel)
    with _engine(tokenizer.tokens, tokenizer.options, nparallel) as work:
        for batch in batches(records, size) if size else ([record] for record in records):
            due = [record for record in batch if not is_settled(record)]
            for record, tokens in zip(due, work(list(map(text_of, due))), strict=True):
                record["tokens"] = tokens
            yield from batch


def _batch_size(options: TokenSettings, nparallel: int) -> int:
    """How many lines to gather for other processes; 0 if there are none."""
    return options.batchsize if options.normalize_cmd or nparallel > 1 else 0


@contextmanager
def _engine(
    answer: Callable[[str, int], T], options: TokenSettings, nparallel: int
) -> Iterator[Callable[[list[str]], list[T]]]:
    """A function that normalizes and answers one batch of texts after another."""
    if nparallel > MAX_PROCESSES:
        raise UsageError(f"--nparallel is at most {MAX_PROCESSES}")
    numbers = count()

    def work(texts: list[str]) -> list[T]:
        if options.normalize_cmd:
            parts = sliced(texts, options.batchsize)
            texts = [text for part in parts for text in run_normalizer(options.normalize_cmd, part)]
        numbered = zip(texts, numbers, strict=False)
        if nparallel == 1:
            return _answer_all(answer, numbered)
        return list(chain.from_iterable(deal(list(map(list, divide(nparallel, numbered))))))

    with ExitStack() as stack:
        if nparallel > 1:
            from morpipe.text.workers import workers  # multiprocessing is slow to import

            deal = stack.enter_context(workers(nparallel, partial(_answer_all, answer)))
        yield work


def _answer_all(answer: Callable[[str, int], T], numbered: Iterable[tuple[str, int]]) -> list[T]:
    return [answer(text, number) for text, number in numbered]
