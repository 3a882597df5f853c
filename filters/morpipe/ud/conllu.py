"""Reading and writing CoNLL-U (https://universaldependencies.org/format.html)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from morpipe.stream.arguments import Paths, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import read_blocks
from morpipe.stream.records import Mwt, UdWord

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_BREAKS = re.compile(r"\s+")


class ConlluToken(NamedTuple):
    """A token as it was written, and its one or more UD words."""

    form: str
    words: list[UdWord]


class ConlluSentence(NamedTuple):
    """A sentence. `ud` and `mwt` are as in a record, with `_` fields left out."""

    ud: list[UdWord]
    mwt: list[Mwt]
    comments: dict[str, str]  # `# name = value`
    file: str = ""
    line: int = 0

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def tokens(self) -> list[ConlluToken]:
        return tokens_of(self.ud, self.mwt)


def tokens_of(ud: list[UdWord], mwt: Sequence[Mwt]) -> list[ConlluToken]:
    """Group words, whose ids are 1, 2, 3 and so on, by their multi-word tokens."""
    ranges = {token["first"]: token for token in mwt}
    tokens, done = [], 0
    while done < len(ud):
        token = ranges.get(done + 1)
        last = max(token["last"], done + 1) if token else done + 1
        tokens.append(ConlluToken((token or ud[done])["form"], ud[done:last]))
        done = last
    return tokens


def read_sentences(paths: Paths = ()) -> Iterator[ConlluSentence]:
    """The sentences of the files, which may be gzipped, or of stdin."""
    for path in path_list(paths) or ["-"]:
        lines = (line for block in read_blocks(path) for line in block.lines)
        yield from parse_sentences(lines, "stdin" if path == "-" else path)


def parse_sentences(lines: Iterable[str], name: str) -> Iterator[ConlluSentence]:
    """Sentences from lines without their ends. Empty nodes and the DEPS column are dropped."""
    for blank, rows in groupby(enumerate(lines, 1), key=lambda row: not row[1].strip()):
        if not blank and (sentence := _sentence(rows, name)).ud:
            yield sentence


def format_sentence(sentence: ConlluSentence) -> str:
    """A sentence's lines, with the blank one that ends it."""
    lines = [f"# {name} = {_one_line(value)}" for name, value in sentence.comments.items()]
    ranges = {token["first"]: token for token in sentence.mwt}
    for word in sentence.ud:
        if token := ranges.get(word["id"]):
            span = f"{token['first']}-{token['last']}"
            lines.append(_row([span, token["form"], *"_" * 7, token.get("misc", "")]))
        lines.append(_row([word.get(column, "") for column in _COLUMNS]))
    return "\n".join(lines) + "\n\n"


def _row(fields: Iterable[object]) -> str:
    return "\t".join(_one_line(str(field)) or "_" for field in fields)


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()


def _sentence(rows: Iterable[tuple[int, str]], name: str) -> ConlluSentence:
    ud: list[UdWord] = []
    mwt: list[Mwt] = []
    comments: dict[str, str] = {}
    first = number = 0
    try:
        for number, line in rows:
            first = first or number
            if "\r" in line.rstrip():  # else a first comment would swallow the file
                raise MorpipeError("lines end in a bare CR", "convert them, as with tr '\\r' '\\n'")
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = value.strip()
            else:
                _add_row(_fields(line), ud, mwt)
        if mwt and mwt[-1]["last"] > len(ud):
            raise MorpipeError(f"the sentence ends inside the token {mwt[-1]['form']!r}")
    except MorpipeError as error:
        error.place = f"{name}:{number}"
        raise
    return ConlluSentence(ud, mwt, comments, name, first)


def _fields(line: str) -> list[str]:
    fields = [field.strip(" ") for field in line.split("\t")]
    if len(fields) >= len(_COLUMNS) and not any(fields[len(_COLUMNS) :]):
        return fields[: len(_COLUMNS)]
    if line.startswith(('{"', "@UTF8", "@Begin")):
        raise MorpipeError(f"{'records' if line[0] == '{' else 'a transcript'}, not CoNLL-U")
    raise MorpipeError(f"CoNLL-U has 10 columns with tabs between; this line has {len(fields)}")


def _add_row(fields: list[str], ud: list[UdWord], mwt: list[Mwt]) -> None:
    if not (match := _ID.fullmatch(fields[0])):
        raise MorpipeError(f"{fields[0][:40]!r} is not a word's ID")
    number, kind, last = int(match[1]), match[2], int(match[3] or 0)
    if kind == ".":
        return
    if number != len(ud) + 1:
        remedy = "put a blank line between sentences" if number == 1 else ""
        raise MorpipeError(f"ID {fields[0]} stands where {len(ud) + 1} is due", remedy)
    if not fields[1]:
        raise MorpipeError("FORM is empty")
    if not kind:
        ud.append(_word(number, fields))
    elif last <= number or (mwt and mwt[-1]["last"] >= number):
        raise MorpipeError(f"the range {fields[0]} is too short, or overlaps another")
    else:
        mwt.append({"first": number, "last": last, "form": fields[1]})
        if fields[-1] not in ("", "_"):
            mwt[-1]["misc"] = fields[-1]


def _word(number: int, fields: list[str]) -> UdWord:
    _, form, lemma, upos, xpos, feats, head, deprel, _, misc = (
        "" if field == "_" else field for field in fields
    )
    word: UdWord = {"id": number, "form": fields[1]}
    if lemma or not form:  # the word `_` has itself for a lemma
        word["lemma"] = fields[2] or "_"
    if upos:
        word["upos"] = upos
    if xpos:
        word["xpos"] = xpos
    if feats:
        word["feats"] = feats
    if head:
        if not (head.isdecimal() and len(head) < 10):
            raise MorpipeError(f"HEAD {head[:40]!r} is not a word's ID")
        word["head"] = int(head)
    if deprel:
        word["deprel"] = deprel
    if misc:
        word["misc"] = misc
    return word
