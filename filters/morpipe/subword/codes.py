"""What a codes file holds: the merges, and every setting needed to apply them."""

from dataclasses import dataclass, field

from morpipe.subword.boundary_guesser import BoundaryGuesser
from morpipe.subword.word_units import CHARACTERS

SymbolPair = tuple[str, str]
RootSpan = tuple[int, int]

BOT_MARKER = "<w>"
EOT_MARKER = "</w>"
# Whether each mode marks the beginning of a word, and its end.
MODES = {
    "suffix": (False, True),
    "prefix": (True, False),
    "both": (True, True),
    "none": (False, False),
}


@dataclass(frozen=True)
class EdgeMarkers:
    """How a word's edges are marked. The default, l o w</w>, is that of `#version: 0.2`."""

    mode: str = "suffix"
    begin: str = BOT_MARKER
    end: str = EOT_MARKER
    glued: bool = True

    @property
    def opening(self) -> str:
        return self.begin if MODES[self.mode][0] else ""

    @property
    def closing(self) -> str:
        return self.end if MODES[self.mode][1] else ""

    def mark(self, units: list[str]) -> list[str]:
        """Turn a word's units into its start symbols, in place."""
        if self.glued:
            units[-1] += self.end
            return units
        marks_beginning, marks_end = MODES[self.mode]
        if marks_beginning:
            units.insert(0, self.begin)
        if marks_end:
            units.append(self.end)
        return units


END_MARKED = EdgeMarkers()
UNMARKED = EdgeMarkers("none", glued=False)


@dataclass(frozen=True)
class MergeCodes:
    """Merges, best first. Only SuTRA fills the fields from `units` on."""

    merges: list[SymbolPair]
    markers: EdgeMarkers = END_MARKED
    case_insensitive: bool = False
    units: str = CHARACTERS
    # No merge crosses a boundary that this finds.
    segmenter: BoundaryGuesser | None = None
    # The bottleneck: the aksharas of each word's root, which are joined into one piece.
    roots: dict[str, RootSpan] = field(default_factory=dict)
    # How the merges were learned, for people and reports: applying them does not need it.
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def is_plain(self) -> bool:
        """Whether merges alone cut a word, whose last unit carries the mark of its end."""
        return self.markers.glued and not (self.case_insensitive or self.segmenter or self.roots)

    def settings(self) -> dict[str, object]:
        """Name what sets these codes apart, for a report."""
        return {
            "merges": len(self.merges),
            "units": self.units,
            "mode": self.markers.mode,
            "case_insensitive": self.case_insensitive,
            "block": self.segmenter is not None,
            "bottleneck": bool(self.roots),
            **{name.replace("-", "_"): value for name, value in self.notes.items()},
        }
