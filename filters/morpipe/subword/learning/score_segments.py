"""Score codes files and tokenizer files against a lexicon."""

from typing import TypedDict, Unpack

from morpipe import __version__
from morpipe.stream.arguments import Paths, path_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.subword.codes_file import read_codes
from morpipe.subword.learning.morph_lexicon import read_entries, tenth_of
from morpipe.subword.learning.segment_scores import SegmentScorer, WordCutter
from morpipe.subword.splitter import SubwordSplitter
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.ids.tokenizer_file import is_tokenizer_file
from morpipe.text.tokenizing.corpus import (
    TextSource,
    TokOptions,
    files_or_records,
    texts_of,
    tok_settings,
)
from morpipe.text.tokenizing.counting import count_tokens


class SegmentReport(TypedDict):
    settings: dict[str, object]
    # For each file: `codes`, which is its name, each of the scores, and its own `settings`.
    results: list[dict[str, object]]


def score_segments(
    codes: Paths,
    *,
    lexicon: Paths,
    hold_out: bool = False,
    text: TextSource = (),
    seed: int = 0,
    from_form: str | None = None,
    **options: Unpack[TokOptions],
) -> SegmentReport:
    """Give what `score-segments --to json` prints."""
    settings = tok_settings(options)
    if not (lexicons := path_list(lexicon)):
        raise UsageError("scoring needs a lexicon")
    models = [(path, *_model(path)) for path in path_list(codes)]
    gold = [entry for entry in read_entries(lexicons) if not hold_out or not tenth_of(entry.word)]
    if not gold:
        raise MorpipeError("no word is held out", "leave out --hold-out", place=lexicons[0])
    files, records = files_or_records(text)
    counts = count_tokens(texts_of(files or records, from_form), settings)
    scorer = SegmentScorer(gold, text=counts, seed=seed)
    return {
        "settings": {
            "lexicon": ",".join(lexicons),
            "hold_out": hold_out,
            "words": len(gold),
            "recall_ceiling": scorer.recall_ceiling(),
            **({"text": files, "tok_mode": settings.mode} if files or counts else {}),
            "seed": seed,
            "version": __version__,
        },
        "results": [
            {"codes": path, **scorer.score(cut)._asdict(), "settings": described}
            for path, cut, described in models
        ],
    }


def _model(path: str) -> tuple[WordCutter, dict[str, object]]:
    """How a file cuts a word, and what sets it apart."""
    if not is_tokenizer_file(path):
        codes = read_codes(path)
        return SubwordSplitter(codes).split, codes.settings()
    tokenizer = Tokenizer.load(path)
    splitter = tokenizer.vocabulary.fallback.splitter
    described = {"ids": len(tokenizer), **(splitter.codes.settings() if splitter else {})}
    return tokenizer.vocabulary.cut_word, described
