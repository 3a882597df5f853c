"""How a sample is counted: which of its utterances, and by whose rules."""

from typing import Literal, NamedTuple, get_args

from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Record

WINDOW = 50
_UNFINISHED = ("+...", "+..?", "+/.", "+/?", "+//.", "+//?")

Rules = Literal["brown", "salt"]
RULES: tuple[Rules, ...] = get_args(Rules)


class Counting(NamedTuple):
    first: int | None = None  # so many of the utterances that count
    excluded: frozenset[str] = frozenset()  # postcodes
    gems: tuple[str, ...] = ()  # a sample that has any of these is counted only within them
    rules: Rules = "brown"
    window: int = WINDOW  # of the moving-average TTR
    by_lang: bool = False

    @classmethod
    def of(
        cls, first: int | None, exclude: Strings, window: int = WINDOW, by_lang: bool = False
    ) -> "Counting":
        if window < 1 or (first is not None and first < 1):
            raise UsageError("first and window must be whole numbers above 0")
        return cls(first, frozenset(map(_bare, name_list(exclude))), window=window, by_lang=by_lang)

    def like(self, norms: "Counting") -> "Counting":
        """As a table of norms was counted, with any further limits that the user has set."""
        return norms._replace(
            first=self.first or norms.first,
            excluded=self.excluded | norms.excluded,
            window=self.window,
            by_lang=self.by_lang,
        )


def ratio(part: float, whole: float | None) -> float | None:
    return part / whole if whole else None


def is_unfinished(record: Record) -> bool:
    """Whether it trails off or is interrupted."""
    return record.get("end") in _UNFINISHED


def postcodes_of(record: Record) -> set[str]:
    return set(map(_bare, record.get("postcodes", ())))


def _bare(postcode: str) -> str:
    return postcode.strip("[+ ]").casefold()
