"""From the text of a query to its pattern.

whole     = query ("within s")? ";"?
query     = sequence ("|" sequence)*
sequence  = (bare word | element quantifier?)+
element   = "@"? "[" condition? "]" | "quoted word" | "(" query ")" | "<s>" | "</s>"
condition = operand (("&" | "|") operand)*          & binds tighter
operand   = "!" operand | "(" condition ")" | "$" name | relation "." operand
          | attribute ("=" | "!=") "value" "%c"?
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NoReturn, TypeVar, get_args

from morpipe.search.attributes import RELATIONS, attribute_problem, needs_tags
from morpipe.search.automaton import (
    InTurn,
    OneOf,
    QueryBracket,
    RepeatedPattern,
    WordGap,
    WordPattern,
    may_have_words,
    size_of,
)
from morpipe.search.conditions import (
    ANY_WORD,
    HasValue,
    NegatedCondition,
    RelatedWord,
    WordCondition,
    joined,
)
from morpipe.search.terminal_columns import width_of
from morpipe.search.value_patterns import acceptor, literals
from morpipe.stream.errors import UsageError
from morpipe.stream.records import StutterKind, UncountedKind
from morpipe.stream.speech import SIGNED, UNINTELLIGIBLE
from morpipe.ud.word import UPOS

MAX_CHARACTERS = 100_000
MAX_NESTING = 50
MAX_STATES = 50_000

T = TypeVar("T")
# Few queries have a `$name`, so these load late.
QueryTerms = Callable[[], Mapping[str, WordCondition]]

_NAME = re.compile(r"[A-Za-z]\w*(?:\[[a-z]+\])?")  # as `Number[psor]`
_QUOTED_WORD = re.compile(r'["“]((?:\\.|[^"“”\\])*+)["”]', re.DOTALL)
_SINGLE_QUOTED = re.compile(r"['‘]((?:\\.|[^'’\\])*+)['’]", re.DOTALL)
_QUOTED_ALONE = re.compile(r"'[^'\s]+'(?![\w'])")  # `'go'`, but not `'cause`
_IN_A_WORD = r'[^\s\[\](){}|"“”<>?!.&=%,;\\]'
_SHORTENING = r"\([\w']+\)"  # as in `(be)cause`
_BARE_WORD = re.compile(
    rf"(?:{_SHORTENING})?(?![+$@]|(?<=\))\*){_IN_A_WORD}(?:{_IN_A_WORD}|{_SHORTENING})*|,"
)
_SIGNED_WORD = re.compile(rf"&([-+~])({_IN_A_WORD}+)")
# What may end a query of the Corpus Workbench. No hit is longer than an utterance in any case.
_WITHIN_UTTERANCE = re.compile(r"\bwithin\s+(?:1\s+)?(?:s|u|utt|<[su] ?/>)\Z")
_OTHER_CQL = re.compile(
    r"""\w+:(?=\s*[\["])|(?:MU|TAB)(?=\s*[(\["])|(?:left\s+|right\s+)?expand\s+to\s|cut\s+\d
    |within\s+(?:\d|<\w+\s?/>|(?:p|text|doc)\s*;?\s*\Z)|sort\s+by\s|::""",
    re.VERBOSE,
)
_KINDS = {"uncounted": (*get_args(UncountedKind), "omitted"), "stutter": get_args(StutterKind)}
_TERMINATOR = re.compile(r"(?:\+[+./!?\"]+|[.?!])(?![^\s)|])")
_QUANTIFIER = re.compile(r"[?*+]|\{\s*(\d{0,9})\s*(,?)\s*(\d{0,9})\s*\}")
_SHORT_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_NAMES_TERMINATOR = re.compile(r"PUNCT|punct|[+./\"!?]*[.?!]")
_IN_QUOTES = 'a regular expression goes in quotes, as ".*ing"'
_REMEDIES = {".": _IN_QUOTES, "\\": _IN_QUOTES, "$": "write [$name]", ";": "give one query"}
_SHOWN = 60  # characters of a long query, each side of the caret


class QueryError(UsageError):
    """A query that cannot be read. `excerpt` is two lines: the query, and a caret under it."""

    def __init__(self, problem: str, remedy: str, query: str, at: int) -> None:
        super().__init__(problem, remedy, place=f"character {at + 1} of the query")
        shown = "".join(c if c.isprintable() else " " for c in query[: at + _SHOWN])
        before = shown[max(at - _SHOWN, 0) : at]
        self.excerpt = (before + shown[at:], " " * width_of(before) + "^")
        self.add_note("\n".join(self.excerpt))


class QueryParser:
    """Reads one query or one condition, and notes what it asks of the records."""

    def __init__(self, text: str, terms: QueryTerms = dict) -> None:
        self.text = text
        self.terms = terms
        self.at = self.depth = 0
        self.attributes: set[str] = set()
        self.has_brackets = self.needs_tags = self.names_terminator = False

    def pattern(self) -> WordPattern:
        if len(self.text) > MAX_CHARACTERS:
            self._refuse(f"the query is over {MAX_CHARACTERS:,} characters long", at=0)
        self.text = _without_ending(self.text)
        pattern = self._alternatives()
        if self._peek():
            self._refuse("this ) closes nothing", "add its (")
        if size_of(pattern) > MAX_STATES:
            self._refuse("the query is too large with its repeats", "use * or lower counts", 0)
        if not may_have_words(pattern):
            self._refuse("the query asks for no word", 'try goed, or [lemma="go"]', 0)
        return pattern

    def condition(self) -> WordCondition:
        """With or without its brackets."""
        condition = self._bracket() if self._peek() == "[" else self._disjunction()
        if self._peek():
            self._refuse("& or | is expected")
        return condition

    def _alternatives(self) -> WordPattern:
        with self._nested():
            return OneOf(tuple(self._separated(self._sequence, "|")))

    def _sequence(self) -> WordPattern:
        parts: list[WordPattern] = []
        while self._peek() not in ("", "|", ")"):
            parts.append(self._word() or self._quantified(self._element()))
        if not parts:
            self._refuse("a word or a bracket is expected", 'try goed, or [lemma="go"]')
        return InTurn(tuple(parts))

    def _word(self) -> WordPattern | None:
        """A word as a transcript has it, in which `*` is any run of letters, as in CLAN."""
        if other := self._read(_OTHER_CQL):
            remedy = "leave it out, or put a word of the transcript in double quotes"
            self._refuse(f"ud-grep's CQL has no {other[0].strip()!r}", remedy, other.start())
        if signed := self._read(_SIGNED_WORD):
            return self._uncounted(SIGNED[signed[1]], signed[2], signed.start())
        if _QUOTED_ALONE.match(self.text, self.at):
            return None
        if not (found := self._read(_BARE_WORD) or self._read(_TERMINATOR)):
            return None
        if self._peek() == "=" or self.text.startswith("!=", self.at):
            self._refuse("a condition goes in brackets", 'write [lemma="go"]', found.start())
        if found.re is _TERMINATOR and self._peek() not in ("", "|", ")", "<"):
            remedy = "for a word that may be missing, write (word)?"
            self._refuse("no word can follow a terminator", remedy, found.start())
        word = found[0]
        if found.re is _BARE_WORD:  # records have `icecream` and `moo` for `ice+cream`, `moo@o`
            word = re.sub("[+():^]|[@$].*", "", word) or word
        if word.lower() in UNINTELLIGIBLE:
            return self._uncounted("unintelligible", word, found.start())
        pattern = _wildcards(word)
        written = self._whole_word(self._test("word", pattern, True, found.start()))
        if not word.strip("*"):  # it would match the empty `said` too
            return written
        said = self._test("said", f"(.+ )?{pattern}( .+)?", True, found.start())
        # Every word of the replacement in `dunno [: don't know]` has the one `said`.
        return OneOf((written, RepeatedPattern(self._whole_word(said), 1, None)))

    def _uncounted(self, kind: str, word: str, at: int) -> WordPattern:
        tests = (
            self._test("uncounted", kind, False, at),
            self._test("word", _wildcards(word), True, at),
        )
        return QueryBracket(joined(tests, decisive=False))

    def _element(self) -> WordPattern:
        self._take("@")  # it marks a target, which changes no hit
        self._peek()
        opening = self.at
        if self._peek() == "[":
            return QueryBracket(self._bracket())
        if self._take("("):
            group = self._alternatives()
            self._close(")", opening)
            return group
        if self._take("<s>"):
            return WordGap.START
        if self._take("</s>"):
            return WordGap.END
        if self._peek() not in ('"', "“", "'"):
            mark = self._peek() or "@"
            self._refuse(f"{mark} is out of place", _REMEDIES.get(mark, ""))
        return self._whole_word(self._valued("word"))

    def _bracket(self) -> WordCondition:
        opening = self.at
        self._take("[")
        self.has_brackets = True
        condition = ANY_WORD if self._peek() in ("]", "") else self._disjunction()
        self._close("]", opening)
        return condition

    def _quantified(self, part: WordPattern) -> WordPattern:
        if not (found := self._read(_QUANTIFIER)):
            if self._peek() == "{":
                self._refuse("this count cannot be read", "write {2}, {2,} or {0,2}")
            return part
        if found[0] in _SHORT_QUANTIFIERS:
            return RepeatedPattern(part, *_SHORT_QUANTIFIERS[found[0]])
        low, comma, high = found.groups()
        least, most = int(low or 0), int(high or 0) if high else None if comma else int(low or -1)
        if (high and not comma) or (most is not None and most < least):
            self._refuse("this count cannot be met", "write {2}, {2,} or {0,2}", found.start())
        return RepeatedPattern(part, least, most)

    def _disjunction(self) -> WordCondition:
        return joined(self._separated(self._conjunction, "|"), decisive=True)

    def _conjunction(self) -> WordCondition:
        return joined(self._separated(self._operand, "&"), decisive=False)

    def _operand(self) -> WordCondition:
        self._peek()
        opening = self.at
        with self._nested():
            if self._take("!"):
                return NegatedCondition(self._operand())
            if self._take("("):
                group = self._disjunction()
                self._close(")", opening)
                return group
            is_term = self._take("$")
            if not (name := self._read(_NAME)):
                self._refuse("an attribute is expected", 'write one as in [lemma="go"]')
            if is_term:
                return self._term(name[0], opening)
            if not self._take("."):
                return self._comparison(name[0], opening)
            if name[0] not in RELATIONS:
                self._refuse(f"{name[0]} is no relation", f"use {', '.join(RELATIONS)}", opening)
            self.needs_tags = True
            return RelatedWord(name[0], self._operand())

    def _term(self, name: str, opening: int) -> WordCondition:
        if name not in (terms := self.terms()):
            close = get_close_matches(name, terms, 1)
            self._refuse(f"${name} is not defined", f"try ${close[0]}" if close else "", opening)
        self.needs_tags = True
        return terms[name]

    def _comparison(self, attribute: str, opening: int) -> WordCondition:
        if problem := attribute_problem(attribute):
            self._refuse(problem, at=opening)
        if self._take("!="):
            return NegatedCondition(self._valued(attribute))
        if not (self._take("==") or self._take("=")):
            self._refuse("= or != is expected", f'write {attribute}="…"')
        return self._valued(attribute)

    def _valued(self, attribute: str) -> WordCondition:
        if not (value := self._read(_QUOTED_WORD) or self._read(_SINGLE_QUOTED)):
            if self._peek() and self._peek() in "\"“'‘":
                self._refuse("this quote is never closed")
            self._refuse("a value goes in quotes", "put single quotes round the whole query")
        ignore_case = self._take("%c")
        if self._peek() == "%":
            self._refuse("the only flag is %c")
        for choice in () if ignore_case else literals(value[1]):
            if problem := _misspelt_label(attribute, choice):
                self._refuse(problem, at=value.start())
        return self._test(attribute, value[1], ignore_case, value.start())

    def _test(self, attribute: str, pattern: str, any_case: bool, at: int) -> WordCondition:
        self.attributes.add(attribute)
        self.needs_tags |= needs_tags(attribute)
        self.names_terminator |= attribute == "omitted"  # which may be just before it
        if attribute != "end":
            self.names_terminator |= any(map(_NAMES_TERMINATOR.fullmatch, literals(pattern)))
        try:
            return HasValue(attribute, acceptor(pattern, any_case))
        except ValueError as error:
            remedy = r"put \ before a mark that stands for itself"
            self._refuse(f"this is no regular expression ({error})", remedy, at)

    @staticmethod
    def _whole_word(condition: WordCondition) -> WordPattern:
        """All the UD words of one word of the transcript."""
        rest = RepeatedPattern(InTurn((WordGap.INSIDE_WORD, QueryBracket(ANY_WORD))), 0, None)
        return InTurn((WordGap.BETWEEN_WORDS, QueryBracket(condition), rest, WordGap.BETWEEN_WORDS))

    def _separated(self, read: Callable[[], T], separator: str) -> Iterator[T]:
        yield read()
        while self._take(separator):
            yield read()

    @contextmanager
    def _nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self._refuse(f"the query is nested over {MAX_NESTING} deep")
        yield
        self.depth -= 1

    def _close(self, closer: str, opening: int) -> None:
        if not self._peek():
            self._refuse(f"this {self.text[opening]} is never closed", f"add {closer}", opening)
        if not self._take(closer):
            self._refuse(f"&, | or {closer} is expected")

    def _peek(self) -> str:
        """The next character that is no space, which is then the place; empty at the end."""
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def _take(self, mark: str) -> bool:
        self._peek()
        found = self.text.startswith(mark, self.at)
        self.at += len(mark) * found
        return found

    def _read(self, shape: re.Pattern[str]) -> re.Match[str] | None:
        self._peek()
        if found := shape.match(self.text, self.at):
            self.at = found.end()
        return found

    def _refuse(self, problem: str, remedy: str = "", at: int | None = None) -> NoReturn:
        raise QueryError(problem, remedy, self.text, self.at if at is None else at)


def _without_ending(query: str) -> str:
    query = query.rstrip().removesuffix(";").rstrip()
    found = _WITHIN_UTTERANCE.search(query, max(len(query) - _SHOWN, 0))
    return query[: found.start()] if found else query


def _wildcards(word: str) -> str:
    return r"[^ ]*".join(map(re.escape, word.split("*")))


def _misspelt_label(attribute: str, label: str) -> str:
    """The tiers spell tags and relations otherwise than UD, and such a label finds nothing."""
    if attribute == "upos" and label and label not in UPOS:
        close = get_close_matches(label.upper(), UPOS, 1) or sorted(UPOS)
        return f"{label} is no UD tag; use {', '.join(close)}"
    if attribute in _KINDS and label and label not in _KINDS[attribute]:
        return f"{label} is no kind of {attribute}; use {', '.join(_KINDS[attribute])}"
    if attribute == "deprel" and label != (right := label.lower().replace("-", ":")):
        return f"{label} is no UD relation; use {right}"
    return ""
