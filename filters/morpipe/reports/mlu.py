"""`ud2mlu`: mean length of utterance and lexical variety, for each speaker of each file."""

from collections.abc import Iterator
from functools import partial

from morpipe.measures.counting import WINDOW, Counting
from morpipe.measures.length import LengthMeasures, LengthSample
from morpipe.measures.speaker_samples import gathered
from morpipe.reports.plot import PLOT, MeasurePlot
from morpipe.search.choice import Choice
from morpipe.stream.arguments import AnyPath, Strings
from morpipe.stream.gate import writes
from morpipe.stream.records import Records


@writes(plot=PLOT)
def ud2mlu(
    records: Records,
    *,
    speaker: Strings = (),
    first: int | None = None,
    exclude: Strings = (),
    window: int = WINDOW,
    by_lang: bool = False,
    gem: Strings = (),
    by_gem: bool = False,
    plot: AnyPath | None = None,
) -> Iterator[LengthMeasures]:
    """The measures of each file's speakers, as soon as the file ends.

    `first` stops each speaker's sample at so many counted utterances, and `exclude` leaves
    out the utterances that have one of these postcodes. `plot` is written after the last row.
    """
    counting = Counting.of(first, exclude, window, by_lang)
    start = partial(LengthSample, counting=counting)
    samples = gathered(records, start, Choice(speaker, gem), by_lang=by_lang, by_gem=by_gem)
    rows = (sample.measures(notes) for sample, notes in samples)
    return MeasurePlot(plot, by_lang=by_lang).of(rows, LengthMeasures._asdict) if plot else rows
