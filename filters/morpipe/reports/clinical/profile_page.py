"""Profiles as one page: each child's latest sample, the change over time, and the earlier ones."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from morpipe import __version__
from morpipe.measures.ipsyn import IPSYN_UTTERANCES
from morpipe.measures.norms import Norms, read_norms
from morpipe.measures.profile import SpeakerProfile
from morpipe.reports.clinical.charts import gauge_scale, growth_of, length_bars
from morpipe.reports.clinical.comparison import compare, short_age
from morpipe.reports.clinical.figures import figures_of, shown
from morpipe.reports.clinical.quotations import clearest, main_tier, quoted
from morpipe.reports.web_page import content_policy, web_source
from morpipe.stream.arguments import AnyPath
from morpipe.stream.messages import counted

ENOUGH_UTTERANCES = 50

_SUBSCALES = {
    "N": "Noun phrases",
    "V": "Verb phrases",
    "Q": "Questions and negation",
    "S": "Sentence structure",
}
_LEFT_OUT = {
    "unintelligible": "could not be fully made out",
    "wordless": "had no word, or only fillers such as “um” and “oh”",
    "excluded": "had a code that was set aside",
    "untagged": "could not be analysed",
}


@dataclass
class ReportedChild:
    name: str = ""
    profiles: list[SpeakerProfile] = field(default_factory=list)
    dates: dict[str, str] = field(default_factory=dict)  # by file
    remarks: dict[str, list[str]] = field(default_factory=dict)  # on how each file was read

    @property
    def by_age(self) -> list[SpeakerProfile]:
        """As they were given, unless all have ages."""
        if any(profile.length.months is None for profile in self.profiles):
            return self.profiles
        return sorted(self.profiles, key=lambda profile: profile.length.months or 0)


def profile_page(
    profiles: Iterable[SpeakerProfile], *, norms: AnyPath | None = None, title: str = ""
) -> str:
    """The page of the target children, or of everyone if there is none.

    Files are of one child if they are in one folder.
    """
    table, given = read_norms(norms), list(profiles)
    targets = [profile for profile in given if profile.length.role.casefold() == "target_child"]
    children: dict[object, ReportedChild] = {}
    for profile in targets or given:
        length = profile.length
        folder = PurePosixPath(length.file).parent
        name = folder.name if targets else length.speaker
        children.setdefault((folder, length.speaker), ReportedChild(name)).profiles.append(profile)
    return children_page(list(children.values()), table, title=title)


def children_page(
    children: Sequence[ReportedChild],
    norms: Norms,
    *,
    title: str = "",
    unread: Mapping[str, str] | None = None,
) -> str:
    """`unread` has the files that are missing from it, and why."""
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    templates = Environment(
        loader=FunctionLoader(web_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = [clearest, compare, counted, figures_of, gauge_scale, growth_of, length_bars]
    helpers += [long_age, main_tier, quoted, short_age, shown]
    templates.globals |= {helper.__name__: helper for helper in helpers}
    templates.globals |= {
        "norms": norms,
        "enough": ENOUGH_UTTERANCES,
        "ipsyn_utterances": IPSYN_UTTERANCES,
        "subscales": _SUBSCALES,
        "reasons": _LEFT_OUT,
    }
    style, script = web_source("report.css"), web_source("report.js")
    page = templates.get_template("report.html").render(
        children=children,
        title=title,
        unread=unread or {},
        version=__version__,
        style=style,
        script=script,
        policy=content_policy(style, script),
    )
    return page.encode(errors="replace").decode()  # an argument may hold any bytes


def long_age(months: float) -> str:
    years, rest = divmod(int(months), 12)
    return ", ".join([counted(years, "year")] * bool(years) + [counted(rest, "month")])
