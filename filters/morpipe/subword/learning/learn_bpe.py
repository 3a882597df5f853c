"""Learn BPE codes from text."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain
from typing import Unpack

from morpipe.stream.arguments import AnyPath, Paths
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import writes
from morpipe.subword.codes import BOT_MARKER, END_MARKED, EOT_MARKER, MODES, EdgeMarkers
from morpipe.subword.codes_file import CODES, save_codes
from morpipe.subword.learning.merge_learner import MIN_FREQUENCY, learn_bpe_codes
from morpipe.subword.learning.ranking import TIES
from morpipe.subword.word_units import lowercase
from morpipe.text.tokenizing.corpus import TextSource, TokOptions, texts_of, tok_settings
from morpipe.text.tokenizing.counting import count_tokens
from morpipe.text.tokenizing.token_settings import check_choice

SIZE = 30_000
MODE = "space"


@writes(output=CODES)
def learn_bpe(
    source: TextSource = (),
    *,
    input: Paths = (),  # more files, under the name that OpenNMT has for them
    size: int = SIZE,
    min_frequency: int = MIN_FREQUENCY,
    ties: str = "opennmt",
    bpe_mode: str | None = None,
    bpe_bot_marker: str | None = None,
    bpe_eot_marker: str | None = None,
    bpe_case_insensitive: bool = False,
    output: AnyPath | None = None,
    from_form: str | None = None,
    **options: Unpack[TokOptions],
) -> str:
    """Give the text of a codes file of `size` merges, and save it as `output` if that is given."""
    settings = tok_settings(options, MODE)
    check_choice("rule for ties", ties, TIES)
    case_insensitive = bpe_case_insensitive or settings.case_feature
    markers = END_MARKED
    if case_insensitive or (bpe_mode, bpe_bot_marker, bpe_eot_marker) != (None, None, None):
        check_choice("BPE mode", bpe_mode := bpe_mode or "suffix", MODES)
        begin, end = _marker(bpe_bot_marker, BOT_MARKER), _marker(bpe_eot_marker, EOT_MARKER)
        markers = EdgeMarkers(bpe_mode, begin, end, glued=False)
    counts = count_tokens(chain(texts_of(source, from_form), texts_of(input, from_form)), settings)
    codes = learn_bpe_codes(
        _lowercased(counts) if case_insensitive else counts,
        size,
        markers=markers,
        ties=ties,
        min_frequency=min_frequency,
    )
    return save_codes(replace(codes, case_insensitive=case_insensitive), output)


def _marker(text: str | None, default: str) -> str:
    if text is not None and not (re.fullmatch(r"[^\s;]+", text) and text.isprintable()):
        remedy = "a marker is printable text without spaces or semicolons"
        raise UsageError(f"{text!r} cannot mark a word's edge", remedy)
    return text or default


def _lowercased(counts: Counter[str]) -> Counter[str]:
    lowered: Counter[str] = Counter()
    for word, count in counts.items():
        lowered[lowercase(word)] += count
    return lowered
