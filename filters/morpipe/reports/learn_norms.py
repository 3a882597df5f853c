"""`learn-norms`: a table of norms from the samples of typical children."""

from collections import Counter
from collections.abc import Iterable, Sequence

from more_itertools import partition

from morpipe.measures.counting import RULES, Counting, Rules
from morpipe.measures.norm_learning import FEWEST_CHILDREN, accuracy_of, fitted
from morpipe.measures.norms import Norms
from morpipe.measures.norms_file import NORMS_FILE, norms_text
from morpipe.measures.profile import SpeakerProfile, profiles
from morpipe.measures.reference_group import Child, ReferenceSample, children_of
from morpipe.stream.arguments import AnyPath, Strings, name_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.gate import writes
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.records import Records
from morpipe.stream.speakers import short_age
from morpipe.stream.tasks import TASKS, Task, chosen_task
from morpipe.stream.writing import replace_file

IMPAIRED = ("SLI", "DLD", "LI", "impaired")


@writes(output=NORMS_FILE)
def learn_norms(
    records: Records,
    *,
    output: AnyPath | None = None,
    speaker: Strings = (),
    task: str | None = None,
    dialect: str | None = None,
    first: int | None = None,
    exclude: Strings = (),
    gem: Strings = (),
    count: Rules = "brown",
    by_folder: bool = False,
    impaired: Strings = (),
    source: str = "",
    sampled: str = "",
) -> Norms:
    """The norms of these speakers, or else of the target children. `output` gets the table.

    Children of the `impaired` groups add nothing to the norms, but show how often a verdict is
    right. With `by_folder`, the files of one folder are of one child.
    """
    if count not in RULES:
        raise UsageError(f"{count!r} is no way of counting", f"use {' or '.join(RULES)}")
    counting = Counting.of(first, exclude)._replace(rules=count, gems=tuple(name_list(gem)))
    speaker = name_list(speaker) or "Target_Child"
    found = profiles(
        records, counting=counting, speaker=speaker, gem=gem, task=task, dialect=dialect
    )
    samples = _usable(found)
    labels = {label.casefold() for label in name_list(impaired) or IMPAIRED}
    groups = partition(lambda it: it.opening.get("group", "").casefold() in labels, samples)
    typical, diagnosed = (children_of(group, by_folder=by_folder) for group in groups)
    norms = fitted(_about(typical, counting, source), typical)
    if not norms.bands:
        raise MorpipeError("the samples do not differ in any measure", "give other children's")
    inform(f"learned from {norms.sampled}")
    norms = norms._replace(
        sampled=", ".join(filter(None, (norms.sampled, sampled))),
        accuracy=accuracy_of(norms, typical, diagnosed),
    )
    if output:
        replace_file(output, norms_text(norms).encode())
    return norms


def _usable(found: Iterable[SpeakerProfile]) -> list[ReferenceSample]:
    samples = []
    for profile in found:
        length = profile.length
        if length.months is not None and length.utterances:
            samples.append(ReferenceSample.of(profile))
        else:
            lack = "no age" if length.months is None else "no utterance that counts"
            warn(f"{length.speaker} has {lack}, and is left out", length.file)
    return samples


def _about(children: Sequence[Child], counting: Counting, source: str) -> Norms:
    samples = [sample for child in children for sample in child]
    if len(children) < FEWEST_CHILDREN:
        problem = (
            f"norms need {FEWEST_CHILDREN} typical children, and the input has {len(children)}"
        )
        raise MorpipeError(problem + f" in {len(samples)} samples" * (len(samples) > len(children)))
    if len(groups := {sample.opening.get("group") for sample in samples} - {None}) > 1:
        listed = ", ".join(sorted(map(str, groups)))
        warn(f"the groups {listed} are all taken as typical; name any that is not with --impaired")
    ages = [sample.facts.months or 0 for sample in samples]
    sampled = f"{len(children):,} children of {short_age(min(ages))} to {short_age(max(ages))}"
    corpora = sorted({sample.opening.get("corpus", "") for sample in samples} - {""})
    return Norms(
        bands=[],
        source=source or ", ".join(corpora) or "a table of learn-norms",
        sampled=sampled
        + f", in {counted(len(samples), 'sample')}" * (len(samples) > len(children)),
        language=_language(samples),
        task=_task(samples),
        dialect=Counter(sample.facts.dialect for sample in samples).most_common(1)[0][0],
        counting=counting,
        name="learned",
    )


def _language(samples: Sequence[ReferenceSample]) -> str:
    """Empty if some samples mix languages, for the norms are then of such speakers."""
    kinds = {sample.facts.languages for sample in samples}
    if not frozenset.intersection(*kinds):
        listed = ", ".join(sorted(frozenset.union(*kinds)))
        raise MorpipeError(f"the samples are in {listed}", "make a table for each language")
    return "".join(frozenset.union(*kinds)) if len(frozenset.union(*kinds)) == 1 else ""


def _task(samples: Sequence[ReferenceSample]) -> Task:
    tasks = {sample.facts.task: sample.opening.get("file", "") for sample in samples}
    if "" in tasks:
        remedy = f"give --task {', '.join(TASKS[:-1])} or {TASKS[-1]}"
        raise UsageError("the sample does not say what its task was", remedy, place=tasks[""])
    if len(tasks) > 1:
        listed = " and ".join(f"{task} ({file})" for task, file in sorted(tasks.items()))
        raise UsageError(f"the samples are of {listed}", "make a table for each task")
    return chosen_task(next(iter(tasks)))
