"""The Hindi, Marathi and Gujarati data, and the subword models that are compared on it."""

import gzip
import io
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from morpipe.subword.boundary_guesser import BoundaryGuesser, MorphBoundaries
from morpipe.subword.codes import END_MARKED, UNMARKED, EdgeMarkers, MergeCodes
from morpipe.subword.learning import sutra
from morpipe.subword.learning.merge_learner import learn_bpe_codes
from morpipe.subword.learning.morph_lexicon import read_lexicon, tenth_of
from morpipe.subword.learning.morphs import LexiconEntry
from morpipe.subword.learning.segment_scores import WordCutter
from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import aksharas, characters
from morpipe.text.tokenizing.counting import count_tokens
from morpipe.text.tokenizing.token_settings import TokenSettings

LANGUAGES = {"hi": "Hindi", "mr": "Marathi", "gu": "Gujarati"}
BPE = "BPE"
UNIGRAM = "SentencePiece unigram"
AKSHARA_BPE = "akshara BPE"
SUTRA = "SuTRA"
BLOCKING = "SuTRA `--block`"


class Contestant(NamedTuple):
    split: WordCutter
    entries: int


@dataclass(frozen=True)
class _Remembering(BoundaryGuesser):
    """Guesses each word once for all the models."""

    memory: dict[str, MorphBoundaries] = field(default_factory=dict)

    def boundaries(self, units: Sequence[str]) -> MorphBoundaries:
        if (word := "".join(units)) not in self.memory:
            self.memory[word] = super().boundaries(units)
        return self.memory[word]

    def compacted(self) -> BoundaryGuesser:
        return self


def read_text(data: Path, pattern: str) -> list[str]:
    packed = [path.read_bytes() for path in sorted((data / "indic").glob(f"{pattern}.txt.gz"))]
    if not packed:
        raise SystemExit(f"{data}/indic has no {pattern}.txt.gz")
    return [line for each in packed for line in gzip.decompress(each).decode().split("\n") if line]


def count_words(lines: Iterable[str]) -> Counter[str]:
    return count_tokens(lines, TokenSettings())


def lexicon_path(data: Path, language: str) -> Path:
    return next((data / "indic/seg").rglob(f"{language}-*.tsv.gz"))


def split_lexicon(
    data: Path, language: str, tenth: int = 0
) -> tuple[list[LexiconEntry], list[LexiconEntry]]:
    """Give the words to learn from, and those to score: tenth 0, or tenth 1 for tuning."""
    entries = read_lexicon(lexicon_path(data, language)).entries.values()
    return (
        [entry for entry in entries if tenth_of(entry.word) > tenth],
        [entry for entry in entries if tenth_of(entry.word) == tenth],
    )


class Contest:
    """Learns each kind of model from one text and one lexicon."""

    def __init__(self, counts: Counter[str], lexicon: list[LexiconEntry]) -> None:
        self.counts, self.lexicon = counts, lexicon
        learned = sutra.make_segmenter(lexicon)
        self.segmenter = _Remembering(learned.weights, learned.listed)

    def models(self, entries: int, only: Sequence[str] = ()) -> Iterator[tuple[str, Contestant]]:
        """Every akshara counts among the entries, as in the paper."""
        counts, segmenter = self.counts, self.segmenter
        wider = sutra.with_lexicon_words(counts, (entry.word for entry in self.lexicon))
        size = _merges_for(entries, counts, END_MARKED)
        recipes = {
            BPE: lambda: _bpe(counts, entries),
            "BPE, with the lexicon's words": lambda: _bpe(wider, entries),
            UNIGRAM: lambda: _unigram(counts, entries),
            AKSHARA_BPE: lambda: _model(sutra.learn_penalizing(counts, BoundaryGuesser(), size)),
            SUTRA: lambda: _model(sutra.learn_penalizing(counts, segmenter, size)),
            BLOCKING: lambda: _model(
                sutra.learn_blocking(wider, segmenter, _merges_for(entries, wider, UNMARKED))
            ),
        }
        return ((name, recipes[name]()) for name in only or recipes)


def _merges_for(entries: int, counts: Counter[str], markers: EdgeMarkers) -> sutra.CodesSize:
    start = len({symbol for word in counts for symbol in markers.mark(aksharas(word))})
    return sutra.CodesSize(entries - start, "merges")


def _model(codes: MergeCodes) -> Contestant:
    return Contestant(SubwordSplitter(codes).split, int(codes.notes["entries"]))


def _bpe(counts: Counter[str], entries: int) -> Contestant:
    start = len({symbol for word in counts for symbol in END_MARKED.mark(characters(word))})
    codes = learn_bpe_codes(counts, entries - start)
    return _model(replace(codes, notes={"entries": str(start + len(codes.merges))}))


def _unigram(counts: Counter[str], entries: int) -> Contestant:
    import sentencepiece

    model = io.BytesIO()
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as words:
        words.writelines(f"{word}\t{count}\n" for word, count in counts.items())
        words.flush()
        sentencepiece.SentencePieceTrainer.train(
            input=words.name,
            input_format="tsv",
            model_writer=model,
            vocab_size=entries,
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",
            split_by_unicode_script=False,
            num_threads=1,
            minloglevel=2,
        )
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())

    def split(word: str) -> list[str]:
        pieces = (piece.removeprefix("▁") for piece in processor.encode(word, out_type=str))
        return [piece for piece in pieces if piece]

    return Contestant(split, processor.vocab_size())
