"""A correction: which words it is for, what it sets, and how a row of the table spells it."""

import re
import unicodedata
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import NamedTuple

from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import counted
from morpipe.taggers.corrections.rule_sheet import CHANGES, RuleRow, read_rows
from morpipe.ud.tree import RELATIONS
from morpipe.ud.word import UPOS, format_feats, spelling

_NOTHING = "_"
_FEATURE = re.compile(
    r"([A-Za-z][A-Za-z0-9]*(?:\[[A-Za-z0-9]+\])?)=([A-Za-z0-9]+(?:,[A-Za-z0-9]+)*)"
)
_TRUTH = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)


class WordChange(NamedTuple):
    """What a rule sets on one UD word. `None` leaves a field as it is."""

    form: str | None
    lemma: str | None
    upos: str | None
    feats: str | None
    deprel: str | None


class RuleConditions(NamedTuple):
    """What a word must be for a rule to fire. An empty condition always holds."""

    form: str
    match_case: bool
    tag: str
    speaker: str
    lang: str


@dataclass(frozen=True)
class CorrectionRule:
    when: RuleConditions
    pieces: tuple[WordChange, ...]
    line: int = field(compare=False)
    label: str = field(compare=False)

    @property
    def splits(self) -> bool:
        return self.pieces[0].form is not None


def read_rules(path: str | PathLike[str]) -> list[CorrectionRule]:
    """The rules of a table. The first malformed one is refused, with its line."""
    rules: dict[tuple[RuleConditions, bool], CorrectionRule] = {}
    for line, row in read_rows(fspath(path)):
        try:
            rule = _rule(row, line)
            earlier = rules.setdefault((rule.when, rule.splits), rule)
            if earlier != rule:
                problem = f"line {earlier.line} has another correction for {rule.label}"
                raise MorpipeError(problem, "make the two rows one")
        except MorpipeError as error:
            raise MorpipeError(error.reason, place=f"{fspath(path)}:{line}") from None
    return list(rules.values())


def _rule(row: RuleRow, line: int) -> CorrectionRule:
    when = _conditions(row)
    if not any(name in row for name in CHANGES):
        problem = f"the rule for {row['form']!r} changes nothing"
        raise MorpipeError(problem, f"fill in {' or '.join(CHANGES)}")
    others = ", ".join(filter(None, (when.tag, row.get("speaker"), when.lang)))
    label = f"{row['form']} ({others})" if others else row["form"]
    return CorrectionRule(when, _pieces(row), line, label)


def _conditions(row: RuleRow) -> RuleConditions:
    if "form" not in row:
        raise MorpipeError("the rule has no form", "fill in the word that it is for")
    if " " in row["form"]:
        raise MorpipeError(f"the form {row['form']!r} has a space", "a rule is for one word")
    speaker = _code(row.get("speaker", "")).strip("*:")
    if not re.fullmatch(r"[\w+'-]*", speaker):
        problem = f"the speaker {row['speaker']!r} is not one code or role"
        raise MorpipeError(problem, "write it as in CHI, and give each speaker a row")
    match_case = _TRUTH.get(row.get("match_case", "").lower())
    if match_case is None:
        raise MorpipeError(f"match_case is {row['match_case']!r}", "write yes or no")
    form = spelling(row["form"])
    return RuleConditions(
        form if match_case else form.casefold(),
        match_case,
        _tag(row["tag"]) if "tag" in row else "",
        speaker,
        _language(row["lang"]) if "lang" in row else "",
    )


def _language(text: str) -> str:
    try:
        return chosen_language(_code(text))
    except UsageError:
        remedy = "write it as @Languages does, such as eng"
        raise MorpipeError(f"{text!r} is not a language code", remedy) from None


def _code(text: str) -> str:
    """`chi` for `CHI`, also when an East Asian keyboard typed it in wide letters."""
    return unicodedata.normalize("NFKC", text).casefold()


def _pieces(row: RuleRow) -> tuple[WordChange, ...]:
    forms = _parts(row["split"]) if "split" in row else [None]
    if "" in forms:
        raise MorpipeError(f"the split {row['split']!r} has an empty piece")
    if "split" in row and "new_tag" not in row:
        raise MorpipeError("a split needs new_tag", "give a tag for each piece")
    columns = (_values(row, name, len(forms)) for name in CHANGES if name != "split")
    return tuple(
        WordChange(
            form,
            None if lemma == _NOTHING else lemma,
            tag and _tag(tag),
            feats and _features(feats),
            None if deprel in (None, _NOTHING) else _relation(str(deprel)),
        )
        for form, lemma, tag, feats, deprel in zip(forms, *columns, strict=True)
    )


def _parts(cell: str) -> list[str]:
    """The values of `what cha`, `what~cha` or `what + cha`."""
    return re.split(r" \+ | ?~ ?| ", re.sub(r" ?([|=,]) ?", r"\1", cell))


def _values(row: RuleRow, name: str, count: int) -> list[str | None]:
    """A column's value for each of `count` pieces."""
    if name not in row:
        return [None] * count
    values = _parts(row[name]) if "split" in row or name == "new_feats" else row[name].split()
    if len(values) != count or "" in values:
        given = counted(len(list(filter(None, values))), "value")
        pieces = f"the split {row['split']!r} has" if "split" in row else "a rule without split has"
        problem = f"{name} has {given} in {row[name]!r}, but {pieces} {count}"
        raise MorpipeError(problem, "a space parts the pieces, and _ fills a gap")
    return [*values]


def _tag(text: str) -> str:
    if text.upper() not in UPOS:
        raise MorpipeError(f"{text!r} is not a tag", f"the tags are {' '.join(sorted(UPOS))}")
    return text.upper()


def _features(text: str) -> str:
    if text == _NOTHING:
        return ""
    feats = {}
    for item in text.split("|"):
        if not (feature := _FEATURE.fullmatch(item)):
            remedy = "write them as UD does, such as Number=Plur|Person=3, or _ for none"
            raise MorpipeError(f"{item!r} is not a feature", remedy)
        name, value = feature.groups()
        if not (name[0].isupper() and not name.isupper() and not value[0].islower()):
            remedy = "UD's names and values have capitals as in VerbForm=Fin"
            raise MorpipeError(f"the letter case of the feature {item!r} is wrong", remedy)
        if name in feats:
            raise MorpipeError(f"the feature {name} is set twice", "keep one")
        feats[name] = value
    return format_feats(feats)


def _relation(text: str) -> str:
    relation = text.lower().replace("-", ":")
    if relation == "root":
        raise MorpipeError("a rule cannot move the root", "write _ to keep a word's relation")
    if not re.fullmatch("[a-z]+(:[a-z]+)?", relation) or relation.split(":")[0] not in RELATIONS:
        choices = " ".join(sorted(RELATIONS - {"root"}))
        raise MorpipeError(f"{text!r} is not a relation", f"the relations are {choices}")
    return relation
