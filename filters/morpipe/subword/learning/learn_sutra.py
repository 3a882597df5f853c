"""Learn SuTRA codes from text, with a lexicon of morphs or without one."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack
from unicodedata import normalize

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import writes
from morpipe.stream.messages import counted, inform
from morpipe.subword.codes_file import CODES, save_codes
from morpipe.subword.learning import sutra
from morpipe.subword.learning.morph_discovery import discover_morphs
from morpipe.subword.learning.morph_lexicon import read_entries, tenth_of
from morpipe.subword.learning.morphs import LexiconEntry, align
from morpipe.subword.word_units import has_letter, lowercase
from morpipe.text.tokenizing.corpus import TextSource, TokOptions, texts_of, tok_settings
from morpipe.text.tokenizing.counting import count_tokens

SIZE = 32_000


@writes(output=CODES)
def learn_sutra(
    source: TextSource,
    *,
    size: int | None = None,
    merges: int | None = None,
    lexicon: Paths = (),
    hold_out: bool = False,
    segmentations: Paths = (),
    segmenter: bool = True,
    list_unknown: bool = False,
    gamma_start: float | None = None,
    gamma_end: float | None = None,
    block: bool = False,
    bottleneck: bool = False,
    output: AnyPath | None = None,
    from_form: str | None = None,
    **options: Unpack[TokOptions],
) -> str:
    """Give the text of a codes file, and save it as `output` if that is given.

    Without a `lexicon`, morphs are found in the text itself. With `list_unknown`, the result is
    the words that have no given cuts, one a line.
    """
    settings = tok_settings(options)
    lexicon, segmentations = path_list(lexicon), path_list(segmentations)
    gammas = _gammas(gamma_start, gamma_end, block)
    if size and merges:
        raise UsageError("--merges is not allowed with --size")
    if list_unknown and output:
        raise UsageError("--list-unknown learns no codes", "leave out -o")
    if hold_out and not lexicon:
        raise UsageError("--hold-out does nothing without --lexicon")

    listed = [entry for entry in read_entries(lexicon) if not hold_out or tenth_of(entry.word)]
    outside = read_entries(segmentations)
    if settings.lowercases:
        listed, outside = _lowercased(listed), _lowercased(outside)
    counts = count_tokens(texts_of(source, from_form), settings)
    if lexicon:
        _report_coverage("the lexicon covers", counts, listed)
    if outside:
        _report_coverage("with the segmentations, it covers", counts, listed + outside)
    if list_unknown:
        return _unknown_words(counts, listed + outside)

    taught = listed if lexicon else _discovered(counts, outside)
    guesser = sutra.make_segmenter(taught, outside=outside, learn=segmenter)
    extent = sutra.CodesSize(merges, "merges") if merges else sutra.CodesSize(size or SIZE)
    if block:
        counts = sutra.with_lexicon_words(counts, (entry.word for entry in listed))
        codes = sutra.learn_blocking(counts, guesser, extent)
    else:
        codes = sutra.learn_penalizing(
            counts, guesser, extent, gamma_start=gammas[0], gamma_end=gammas[1]
        )
    if bottleneck:
        codes = sutra.with_bottleneck(codes, outside + taught)
    return save_codes(replace(codes, case_insensitive=settings.case_feature), output)


def _gammas(start: float | None, end: float | None, block: bool) -> tuple[float, float]:
    for gamma in start, end:
        if gamma is not None and not 0 <= gamma < math.inf:
            raise UsageError(f"a gamma of {gamma} is not a number from 0 up")
        if gamma is not None and block:
            raise UsageError("--block leaves no merge to penalize", "leave out the --gamma options")
    return sutra.GAMMA_START if start is None else start, sutra.GAMMA_END if end is None else end


def _lowercased(entries: list[LexiconEntry]) -> list[LexiconEntry]:
    return [entry._replace(word=lowercase(entry.word)) for entry in entries]


def _discovered(counts: Mapping[str, int], outside: list[LexiconEntry]) -> list[LexiconEntry]:
    given = {entry.word for entry in outside}
    found = discover_morphs(counts)
    inform(f"with no --lexicon, the morphs of {counted(len(found), 'word')} were found in the text")
    entries = (align(word, morphs) for word, morphs in found.items() if word not in given)
    return list(filter(None, entries))


def _report_coverage(opening: str, counts: Mapping[str, int], entries: list[LexiconEntry]) -> None:
    distinct, running = sutra.coverage(counts, (entry.word for entry in entries))
    inform(f"{opening} {running:.1%} of the running words and {distinct:.1%} of the distinct ones")


def _unknown_words(counts: Counter[str], entries: list[LexiconEntry]) -> str:
    known = {entry.word for entry in entries}
    words = (word for word, _ in counts.most_common() if has_letter(word))
    return "".join(f"{word}\n" for word in words if normalize("NFC", word) not in known)
