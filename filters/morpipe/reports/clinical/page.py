"""Records as one page: each person's latest sample, the change over time, and the earlier ones."""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import Unpack

from morpipe import __version__
from morpipe.chat.beside_words import with_beside_words
from morpipe.measures.norms import Norms
from morpipe.measures.norms_file import read_norms
from morpipe.measures.profile import ProfileOptions, profiles
from morpipe.reports.clinical import charts, figures, finding, forms, quotations, wording
from morpipe.reports.clinical.people import people_of
from morpipe.reports.clinical.privacy import NameMask
from morpipe.reports.clinical.reported_sample import (
    ENOUGH_UTTERANCES,
    FileReading,
    ReportedSample,
    file_name,
    main_speakers,
    transcripts_of,
)
from morpipe.reports.web_page import content_policy, web_source
from morpipe.search.choice import Choice
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records
from morpipe.stream.speakers import short_age

_TEMPLATE_HELPERS = (
    *(charts.growth_of, charts.length_bars, counted, file_name, short_age),
    *(figures.figures_of, figures.shown, finding.finding_of, finding.letter_of),
    *(quotations.clearest, quotations.quoted, wording.age_of, wording.long_date),
    *(
        forms.how_lacking,
        forms.most_lacking,
        forms.tense_forms,
        wording.span_of,
        wording.speaker_label,
    ),
    *(wording.remarks_on, wording.task_conflict, wording.why_unread),
)


def report_page(
    records: Records,
    *,
    title: str = "",
    readings: Mapping[str, FileReading] | None = None,
    norms: Norms | None = None,
    **options: Unpack[ProfileOptions],
) -> str:
    """The page of each `speaker`, or else of whoever each sample was taken of.

    Give it everyone's records, and any `readings` by the names of their files.
    """
    transcripts = list(transcripts_of(map(with_beside_words, records)))
    samples = _samples(transcripts, readings or {}, norms or read_norms(), options)
    for sample in samples:
        if (size := sample.profile.length.utterances) < ENOUGH_UTTERANCES:
            rough = f"fewer than {ENOUGH_UTTERANCES} give rough figures"
            warn(f"only {counted(size, 'utterance')} to count; {rough}", sample.profile.length.file)
        if conflict := wording.task_conflict(sample):
            warn(conflict, sample.profile.length.file)
    people = people_of(samples)
    if len(people) > 1:
        said = f"the samples are taken to be of {len(people)} speakers, who each get a report"
        remedy = "; to follow one over time, name the speaker in each sample, or give its --age"
        warn(said if all(person.name for person in people) else said + remedy)
    return _rendered(
        people=people,
        absent=list(_absent(transcripts, samples)),
        title=title,
        mask=NameMask(chain(*transcripts) if title else ()),
        gem=options.get("gem", ()),
    )


def _samples(
    transcripts: list[list[Record]],
    readings: Mapping[str, FileReading],
    norms: Norms,
    options: ProfileOptions,
) -> list[ReportedSample]:
    speaker = options.get("speaker", ())
    samples, chosen, numbers = [], Choice(speaker), count(1)
    for transcript in transcripts:
        reading = readings.get(transcript[0].get("file", ""), FileReading())
        if speaker:
            codes = [record.get("speaker", "") for record in transcript if chosen.includes(record)]
        else:
            codes = [reading.speaker] if reading.speaker else main_speakers(transcript)
        own = options | ProfileOptions(speaker=list(set(codes)))
        found = profiles(transcript, norms=norms, **own) if codes else ()
        samples += [ReportedSample(it, transcript, reading, f"s{next(numbers)}") for it in found]
    chosen.warn_of_absent()
    return samples


def _absent(
    transcripts: list[list[Record]], samples: list[ReportedSample]
) -> Iterator[tuple[str, str]]:
    """The name of each file that gave no sample, and what is the matter with it."""
    reported = {id(sample.transcript) for sample in samples}
    for opening, *_ in (it for it in transcripts if id(it) not in reported):
        name = file_name(opening.get("file", ""))
        if "error" in opening and "speaker" not in opening:
            yield name, f"could not be read ({opening['error']})"
        else:
            yield name, "has no utterance of the speaker, or of the part, that was asked for"


def _rendered(**facts: object) -> str:
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    templates = Environment(
        loader=FunctionLoader(web_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {helper.__name__: helper for helper in _TEMPLATE_HELPERS}
    templates.globals |= {
        **facts,
        "enough": ENOUGH_UTTERANCES,
        "gauge_scale": charts.GAUGE_SCALE,
        "names": wording,
    }
    style, script = web_source("report.css", "report-print.css"), web_source("report.js")
    page = templates.get_template("report.html").render(
        version=__version__,
        style=style,
        script=script,
        policy=content_policy(style, script),
    )
    return page.encode(errors="replace").decode()  # an argument may hold any bytes
