"""What a sample's headings state. Two that contradict each other stop the run."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations
from operator import eq

from morpipe.samples.glossary import in_english, meaning, words_in
from morpipe.samples.labels import is_field, is_like_a_name, is_never_speech
from morpipe.samples.sample import SampleRemark, TypedSample, squeezed
from morpipe.stream.errors import MorpipeError
from morpipe.stream.speakers import dialect_of, sex_of
from morpipe.stream.tasks import Task, task_of

_KEY = r"[^\W\d][\w.'’/ -]{0,30}?"
_FIELD = re.compile(
    rf"[\W_]{{0,4}}({_KEY})(?: ?\([^()]{{1,20}}\))?[*_]{{0,2}}(?:\s*[:=\t]| [-–] )[\s*_]*(.+)"
)
_NEXT_FIELD = re.compile(r"(?<![:\s])(?:\s{2,}|\t|\s?[,;|]\s|\s\()(?=[^\W\d][\w '’]{1,20}:)")
_LATER_KEY = re.compile(r" ((?:[\w.'’]{1,20} ){0,2}[\w.'’]{1,20}) ?:")
_LOOSE_AGE = re.compile(
    r"(?:\b(?:aged?|CA)\b\W{0,3}|\((?=\d\d?;)|, (?=\d\d?;))(\d\d?[;:]\d\d?(?:\.\d\d?)?)\b", re.I
)
_NAME_ENDS = re.compile(r"[(\d\t;]|\s{2}| [-–] |\b(?i:aged?)\b")
_LONGEST = 500


def facts_in(text: str) -> list[tuple[str, str]]:
    """`[("name", "Sam"), ("born", "2020-03-01")]` for `Name: Sam   DOB: 2020-03-01`."""
    facts = []
    for found in filter(None, map(_FIELD.fullmatch, _fields(text[:_LONGEST].strip()))):
        key, value = found[1], found[2].strip(" *_")
        kind = meaning("fields", key)
        if meaning("roles", key) == "child" and is_like_a_name(name := name_in(value)):
            facts += [] if is_never_speech(name) else [("name", name)]
        elif kind not in ("", "other") and re.search(r"\w", value):
            is_title = "\t" in text and meaning("fields", value) not in ("", "other")
            facts += [] if is_title else [(kind, name_in(value) if kind == "name" else value)]
    return facts


def name_in(text: str) -> str:
    """`Kit Moss` of `Kit Moss, aged 4`."""
    return _NAME_ENDS.split(text)[0].strip(" ,")


def _fields(text: str) -> Iterator[str]:
    """A form has several on a line, or a cell for each key and each value."""
    cells = [cell.strip() for cell in text.split("\t") if cell.strip()]
    if len(cells) > 2 and not any(":" in cell.rstrip(":") for cell in cells[::2]):
        yield from ("\t".join(cells[at : at + 2]) for at in range(0, len(cells), 2))
        return
    for part in _NEXT_FIELD.split(text):
        start = 0
        for later in _LATER_KEY.finditer(part, part.find(":") + 1) if ":" in part else ():
            words = later[1].split()
            keys = (" ".join(words[at:]) for at in range(len(words)))
            if key := next(
                (it for it in keys if meaning("fields", it) or meaning("roles", it)), ""
            ):
                yield part[start : later.end(1) - len(key)].strip()
                start = later.end(1) - len(key)
        yield part[start:]


class Headings:
    """Each fact with its line, wherever in the sample it stands."""

    def __init__(self, sample: TypedSample) -> None:
        self._sample = sample
        self._stated: dict[str, dict[str, SampleRemark]] = {}
        self._top = sample.remarks[: sample.entries.index(sample.turns[0])]
        for at, entry in enumerate(sample.entries):
            if isinstance(entry, SampleRemark):
                facts = facts_in(entry.text)
                is_loose = (
                    at < len(self._top)
                    and "age" not in dict(facts)
                    and not is_field(entry.text.partition(":")[0])
                )
                if (is_loose or "name" in dict(facts)) and (
                    age := _LOOSE_AGE.search(entry.text[:_LONGEST])
                ):
                    facts.append(("age", age[1]))
                for kind, value in filter(all, facts):
                    self._stated.setdefault(kind, {}).setdefault(
                        value, SampleRemark(entry.line, value)
                    )

    def every(self, kind: str) -> list[SampleRemark]:
        return [*self._stated.get(kind, {}).values()][:50]

    def only(
        self, kind: str, plural: str, remedy: str, agree: Callable[[str, str], object] = eq
    ) -> SampleRemark | None:
        """The first, unless two do not `agree`."""
        for first, second in combinations(self.every(kind), 2):
            if not agree(first.text, second.text):
                raise self.contradiction(plural, first, second, remedy)
        return next(iter(self.every(kind)), None)

    def contradiction(
        self, plural: str, first: SampleRemark, second: SampleRemark, remedy: str
    ) -> MorpipeError:
        there = f"{first.text[:60]!r} on {self._sample.unit} {first.line}"
        problem = f"two {plural}: {second.text[:60]!r} here, and {there}"
        return MorpipeError(problem, remedy, place=self.place(second))

    def place(self, fact: SampleRemark) -> str:
        return self._sample.place(fact.line)

    def name(self) -> str:
        remedy = "a file holds one child's sample, so split it, or correct the heading"
        self.only("code", "children", remedy)
        name = self.only("name", "children", remedy, _may_be_one_name)
        return name.text if name else ""

    def sex(self) -> str:
        sexes = {sex: fact for fact in self.every("sex") if (sex := sex_of(in_english(fact.text)))}
        if len(sexes) > 1:
            first, second = sexes.values()
            raise self.contradiction("sexes", first, second, "correct the heading")
        return next(iter(sexes), "")

    def dialect(self) -> str:
        stated = self.only(
            "dialect", "dialects", "give --dialect", lambda a, b: dialect_of(a) == dialect_of(b)
        )
        return dialect_of(stated.text) if stated else ""

    def task(self) -> Task | None:
        """From `Task`, or else from `Context`, or else from a title. A mix of tasks is `other`."""
        titles = [it for it in self._top[:1] if not facts_in(it.text) and len(it.text) < 80]
        # SALT's `Con` and `Nar` are other words in a title.
        plain = [" ".join(word for word in words_in(it.text) if len(word) > 3) for it in titles]
        for texts in (
            [it.text for it in self.every("task")],
            [it.text for it in self.every("context")],
            plain,
        ):
            if task := task_of(in_english(" ".join(re.sub(" con ", " ", text) for text in texts))):
                return task
        return None


def _may_be_one_name(first: str, second: str) -> bool:
    """`Kit` and `Moss, Kit` may; `Kit Moss` and `Bo Moss` may not."""
    shorter, longer = sorted(
        ([*map(squeezed, words_in(name))] or [name] for name in (first, second)), key=len
    )
    return all(
        any(word.startswith(part) or part.startswith(word) for word in longer) for part in shorter
    )
