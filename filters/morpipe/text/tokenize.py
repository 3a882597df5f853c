"""The tokenizing stage, over records or over plain lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain
from typing import TypeVar, Unpack

from more_itertools import divide, sliced

from morpipe.stream.arguments import AnyPath
from morpipe.stream.batches import batches
from morpipe.stream.errors import UsageError
from morpipe.stream.reading import MAX_LINE_BYTES, LineBlock
from morpipe.stream.records import Records, RecordStream, is_settled, place_of, text_of
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.tokenizing.line_tokenizer import BATCH_CHARACTERS, LineTokenizer
from morpipe.text.tokenizing.normalize_cmd import run_normalizer
from morpipe.text.tokenizing.splitting import LineTooLong
from morpipe.text.tokenizing.token_settings import TokenizeOptions, TokenSettings, flag_of
from morpipe.text.tokenizing.wasted_merges import warn_of_waste

T = TypeVar("T")
# A method of the job, from texts and the number of the first to a result for each.
_JobMethod = Callable[["_TokenizingJob", Sequence[str], int], list[T]]

MAX_PROCESSES = 128
_BUSY_BLOCK = 10_000  # characters that arrive at once, if they come from a file or a fast program
_BESIDE_A_FILE = {"bpe_dropout", "seed", "normalize_cmd", "batchsize"}


def tokenize(
    records: Records,
    *,
    tokenizer: AnyPath | Tokenizer | None = None,
    nparallel: int = 1,
    **options: Unpack[TokenizeOptions],
) -> RecordStream:
    """Add `tokens` to each record. With a `tokenizer`, they are the pieces that have ids."""
    return _tokenize(records, _TokenizingJob(load_tokenizer(tokenizer), options, nparallel))


def tokenize_blocks(
    blocks: Iterable[LineBlock],
    *,
    tokenizer: AnyPath | Tokenizer | None = None,
    ids: bool = False,
    nparallel: int = 1,
    **options: Unpack[TokenizeOptions],
) -> Iterator[list[bytes]]:
    """Lines into printed lines of tokens or `ids`, in UTF-8. This spares making records."""
    job = _TokenizingJob(load_tokenizer(tokenizer), options, nparallel)
    with job.running(_TokenizingJob.id_lines if ids else _TokenizingJob.lines) as work:
        for batch in _gathered(iter(blocks), job.batch_size):
            try:
                lines = work([line for block in batch for line in block.lines])
                check_readable(max(map(len, lines)))
            except LineTooLong as error:
                placed = chain.from_iterable(block.placed() for block in batch)
                error.place = max(placed, key=lambda it: len(it[1]))[0]
                raise
            yield lines


def load_tokenizer(given: AnyPath | Tokenizer | None) -> Tokenizer | None:
    return given if given is None or isinstance(given, Tokenizer) else Tokenizer.load(given)


def settings_with(tokenizer: Tokenizer | None, **options: Unpack[TokenizeOptions]) -> TokenSettings:
    """The options, or those of a tokenizer file, which they may repeat and not change."""
    if tokenizer is None:
        return TokenSettings(**options)
    for name, value in options.items():
        if name not in _BESIDE_A_FILE and value != getattr(tokenizer.settings, name):
            problem = f"{flag_of(name)} contradicts --tokenizer, whose file holds the options"
            raise UsageError(problem, "give it to learn-vocab")
    return replace(tokenizer.settings, **options)


def check_readable(size: int, place: str = "") -> None:
    """We write no line that `detok` would refuse."""
    if size > MAX_LINE_BYTES:
        problem = f"the line's tokens would take over {MAX_LINE_BYTES >> 20} MB"
        raise LineTooLong(problem, "break the line", place=place)


class _TokenizingJob:
    """What is done to each batch of lines. A copy of it goes to each other process."""

    def __init__(
        self, tokenizer: Tokenizer | None, options: TokenizeOptions, nparallel: int
    ) -> None:
        if not 0 < nparallel <= MAX_PROCESSES:
            raise UsageError(f"--nparallel is at least 1 and at most {MAX_PROCESSES}")
        self._tokenizer, self._nparallel = tokenizer, nparallel
        self._lines = LineTokenizer(settings_with(tokenizer, **options))
        self._settings = self._lines.options
        if not tokenizer and (subwords := self._lines.pipeline.subwords):
            warn_of_waste(subwords.codes, self._settings)

    @property
    def batch_size(self) -> int:
        """How many lines to gather for other processes; 0 if there are none."""
        is_shared = self._settings.normalize_cmd or self._nparallel > 1
        return self._settings.batchsize if is_shared else 0

    def token_lists(self, texts: Sequence[str], first: int) -> list[list[str]]:
        token_lists = self._lines.token_lists(texts, first)
        if self._tokenizer is None:
            return token_lists
        vocabulary = self._tokenizer.vocabulary
        return [vocabulary.names_of(vocabulary.ids(tokens)) for tokens in token_lists]

    def lines(self, texts: Sequence[str], first: int) -> list[bytes]:
        if self._tokenizer is None:
            return self._lines.lines(texts, first)
        return [" ".join(pieces).encode() for pieces in self.token_lists(texts, first)]

    def id_lines(self, texts: Sequence[str], first: int) -> list[bytes]:
        assert self._tokenizer
        id_lists = map(self._tokenizer.vocabulary.ids, self._lines.token_lists(texts, first))
        return [(b"%d " * len(ids) % tuple(ids))[:-1] for ids in id_lists]

    def _share(self, answer: _JobMethod[T], share: tuple[list[str], int]) -> list[T]:
        return answer(self, *share)

    @contextmanager
    def running(self, answer: _JobMethod[T]) -> Iterator[Callable[[list[str]], list[T]]]:
        """A function that normalizes and answers one batch of texts after another."""
        command, size = self._settings.normalize_cmd, self._settings.batchsize
        done = 0

        def work(texts: list[str]) -> list[T]:
            nonlocal done
            if command:
                texts = [it for part in sliced(texts, size) for it in run_normalizer(command, part)]
            first, done = done, done + len(texts)
            if self._nparallel == 1:
                return answer(self, texts, first)
            shares = list(map(list, divide(self._nparallel, texts)))
            firsts = accumulate(map(len, shares), initial=first)
            return list(chain.from_iterable(deal(zip(shares, firsts, strict=False))))

        with ExitStack() as stack:
            if self._nparallel > 1:
                from morpipe.stream.workers import workers  # multiprocessing is slow to import

                deal = stack.enter_context(workers(self._nparallel, partial(self._share, answer)))
            yield work


def _tokenize(records: Records, job: _TokenizingJob) -> RecordStream:
    size = job.batch_size
    with job.running(_TokenizingJob.token_lists) as work:
        for batch in batches(records, size) if size else ([record] for record in records):
            due = [record for record in batch if not is_settled(record)]
            try:
                token_lists = work(list(map(text_of, due)))
            except LineTooLong as error:
                error.place = place_of(max(due, key=lambda record: len(text_of(record))))
                raise
            for record, tokens in zip(due, token_lists, strict=True):
                record["tokens"] = tokens
            yield from batch


def _gathered(blocks: Iterator[LineBlock], lines: int) -> Iterator[list[LineBlock]]:
    """Batches of so many `lines`, or else of the size at which new words are cut most quickly.

    Lines that trickle in are answered at once, until a block shows that they no longer do.
    """
    if lines:
        yield from batches(blocks, lines, lambda block: len(block.lines))
    for block in blocks:
        if _characters(block) < _BUSY_BLOCK:
            yield [block]
        else:
            yield from batches(chain([block], blocks), BATCH_CHARACTERS, _characters)


def _characters(block: LineBlock) -> int:
    return sum(map(len, block.lines)) + len(block.lines)
