"""`chat-report`: from samples in any format to a page about the child."""

import os
from typing import NamedTuple

from morpipe.chains.child_samples import ChildSample, analyse, read_child_sample
from morpipe.chat.corpus import find_sources
from morpipe.measures.norms import read_norms
from morpipe.measures.profile import profiles
from morpipe.reports.clinical.profile_page import ENOUGH_UTTERANCES, ReportedChild, children_page
from morpipe.stream.arguments import AnyPath, Paths, Strings, path_list, string_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import counted, warn
from morpipe.stream.writing import replace_file


class SampleReport(NamedTuple):
    html: str
    failed: int  # the files and the child's utterances that could not be read


def chat_report(
    *paths: Paths,
    output: AnyPath | None = None,
    form: str | None = None,
    child: str | None = None,
    age: Strings | None = None,
    lang: str | None = None,
    norms: AnyPath | None = None,
    title: str = "",
    first: int | None = None,
    exclude: Strings = (),
    fixes: AnyPath | None = None,
) -> SampleReport:
    """The report on one child's samples, which is also written to `output` if that is given.

    `age` has one age for each file. A file's own tiers are used where they align, and the
    child's other utterances are tagged.
    """
    sources = find_sources(path_list(*paths))
    ages = _ages(string_list(age), len(sources))
    lang = lang and chosen_language(lang, keep_variety=True)
    table = read_norms(norms)
    _refuse_overwriting(output, [*(source.path for source in sources), norms, fixes])
    samples, unread = list[ChildSample](), dict[str, str]()
    for source, its_age in zip(sources, ages, strict=True):
        try:
            samples.append(read_child_sample(source, form, child, its_age, lang))
        except MorpipeError as error:
            if isinstance(error, UsageError) or len(unread) == len(sources) - 1:
                raise
            warn(error)
            unread[source.name] = error.reason
    analyse(samples, fixes)
    html = children_page(_children(samples, first, exclude), table, title=title, unread=unread)
    if output is not None:
        replace_file(output, html.encode())
    failed = sum("error" in record for sample in samples for record in sample.own)
    return SampleReport(html, len(unread) + failed)


def _children(
    samples: list[ChildSample], first: int | None, exclude: Strings
) -> list[ReportedChild]:
    """Samples are of one child, unless their first names differ."""
    children: dict[str, ReportedChild] = {}
    usual_name = next((sample.name for sample in samples if sample.name), "")
    for sample in samples:
        name = sample.name or usual_name
        about = children.setdefault(name.casefold().partition(" ")[0], ReportedChild(name))
        about.dates[sample.file], about.remarks[sample.file] = sample.date, sample.remarks
        for profile in profiles(
            sample.records, speaker=[sample.speaker], first=first, exclude=exclude
        ):
            about.profiles.append(profile)
            if (size := profile.length.utterances) < ENOUGH_UTTERANCES:
                warn(f"only {counted(size, 'utterance')} to count, too few to rely on", sample.file)
    if len(children) > 1:
        warn(f"the files name {len(children)} children, and each gets a report on the one page")
    return list(children.values())


def _ages(ages: list[str], files: int) -> list[str | None]:
    if not files:
        raise UsageError("no sample is named")
    if ages and len(ages) != files:
        problem = f"{counted(len(ages), 'age')} for {counted(files, 'file')}"
        raise UsageError(problem, "give --age once for each file, in their order")
    return list(ages) if ages else [None] * files


def _refuse_overwriting(output: AnyPath | None, inputs: list[AnyPath | None]) -> None:
    if output is None or not os.path.isfile(output):
        return
    is_input = any(it and os.path.exists(it) and os.path.samefile(it, output) for it in inputs)
    # As in `chat-report -o *.cha`, where the page's name was forgotten.
    if is_input or os.path.splitext(output)[1].lower() in (".cha", ".slt", ".txt", ".csv"):
        raise UsageError(f"the page would replace {output}", "give -o a name such as report.html")
