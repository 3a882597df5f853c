"""ELAN's `.eaf` and Praat's TextGrid."""

import re
from collections.abc import Sequence
from typing import cast

from morpipe.samples.readers.tiers import AnnotationTier, add_tiers
from morpipe.samples.sample import SpeakerTurn, TypedSample, evened
from morpipe.stream.errors import MorpipeError
from morpipe.stream.saved_files import reading_as


def read_elan(lines: Sequence[str], name: str) -> TypedSample:
    from lxml import etree

    text = re.sub(r"<\?xml[^<>]*>", "", "\n".join(lines), count=1)  # it is decoded already
    if "<!DOCTYPE" in text:  # without one, XML cannot expand or name other files
        raise MorpipeError(
            "the XML has a DOCTYPE, which ELAN never writes", "remove it", place=name
        )
    with reading_as("an ELAN file", name):
        root = etree.fromstring(text)
        slots = {it.get("TIME_SLOT_ID"): it.get("TIME_VALUE") for it in root.iter("TIME_SLOT")}
        spans: dict[str | None, list[int | None]] = {}
        latest = 0
        for it in root.iter("ALIGNABLE_ANNOTATION"):
            times = (slots.get(it.get(end)) for end in ("TIME_SLOT_REF1", "TIME_SLOT_REF2"))
            start, end = (int(time) if time else None for time in times)
            latest = latest if start is None else start  # a slot need not be aligned
            spans[it.get("ANNOTATION_ID")] = [latest, end]
        for it in root.iter("REF_ANNOTATION"):
            spans[it.get("ANNOTATION_ID")] = spans.get(it.get("ANNOTATION_REF"), [None, None])
        tiers = []
        for tier in root.iter("TIER"):
            annotations = []
            for it in tier.iter("ALIGNABLE_ANNOTATION", "REF_ANNOTATION"):
                start, end = spans[it.get("ANNOTATION_ID")]
                said = evened(it.findtext("ANNOTATION_VALUE") or "")
                annotations.append(SpeakerTurn(cast(int, it.sourceline), "", said, start, end))
            title, who = evened(tier.get("TIER_ID", "")), evened(tier.get("PARTICIPANT", ""))
            tiers.append(AnnotationTier(title, annotations, who, "PARENT_REF" in tier.attrib))
    return _sample(tiers, name, "line")


def read_textgrid(lines: Sequence[str], name: str) -> TypedSample:
    """The long form or the short. A tier of points holds no speech."""
    from praatio.utilities.textgrid_io import parseTextgridStr

    tiers = []
    with reading_as("a TextGrid", name):
        text = "\n".join(line for line in lines[2:] if line.strip())
        grid = parseTextgridStr("\n".join([*lines[:2], "", text, ""]), includeEmptyIntervals=True)
        for tier in grid["tiers"]:
            annotations = []
            for number, (*times, said) in enumerate(tier["entries"], 1):
                start, end = (round(1000 * float(time)) for time in (times[0], times[-1]))
                annotations.append(SpeakerTurn(number, "", evened(said), start, end))
            sign = "" if tier["class"] == "IntervalTier" else "%"
            tiers.append(AnnotationTier(sign + evened(tier["name"]), annotations))
    return _sample(tiers, name, "interval")


def _sample(tiers: list[AnnotationTier], name: str, unit: str) -> TypedSample:
    add_tiers(sample := TypedSample(name, unit=unit), tiers)
    return sample
