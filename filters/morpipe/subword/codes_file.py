"""Read and write codes files: OpenNMT's, subword-nmt's, fastBPE's and our own for SuTRA."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile
from os import fspath

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.gate import FileKind
from morpipe.stream.reading import read_lines
from morpipe.stream.writing import replace_file
from morpipe.subword.boundary_guesser import BoundaryGuesser
from morpipe.subword.codes import (
    END_MARKED,
    MODES,
    UNMARKED,
    EdgeMarkers,
    MergeCodes,
    SymbolPair,
)
from morpipe.subword.word_units import AKSHARAS, CHARACTERS, aksharas

# A line after its `file:line`.
CodesLine = tuple[str, str]

# OpenNMT refuses a version that it does not know, where it would skip any other header.
SUTRA_VERSION = "sutra-1"
CODES = FileKind(
    "a codes file", rb"#version: (0\.2|sutra-\d+)\r?\n|v3;(true|false);", (".codes", ".txt")
)
_SECTIONS = ("[settings]", "[merges]", "[roots]", "[boundaries]", "[weights]", "[end]")
# The settings that applying depends on. The first value of each is its default.
_SETTINGS = {
    "units": ("aksharas", AKSHARAS),
    "mode": ("suffix", "none"),
    "case": ("sensitive", "insensitive"),
}
_VERSION = re.compile(r"#\s*version:\s*(\S*).*", re.IGNORECASE)
_SWITCHES = "(true|false);(true|false);(true|false)"
_V3 = re.compile(rf"v3;{_SWITCHES};([^; ]+);([^; ]+)", re.IGNORECASE)
_OLD_LUA = re.compile(rf"{_SWITCHES}(?:;[^; ]*)?", re.IGNORECASE)
_UNSTATED = EdgeMarkers(glued=False)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-?\d+)?")
_MODE_OF = {edges: mode for mode, edges in MODES.items()}


def read_codes(
    path: AnyPath, markers: EdgeMarkers = _UNSTATED, *, case_insensitive: bool = False
) -> MergeCodes:
    """Read a codes file of any format. The options count only where its header is silent."""
    lines = [line for _, line in read_lines(path)]
    if lines and "\r" in lines[0]:
        lines = "\r".join(lines).split("\r")
    return parse_codes(lines, fspath(path), markers, case_insensitive=case_insensitive)


def parse_codes(
    text: list[str], name: str, markers: EdgeMarkers = _UNSTATED, *, case_insensitive: bool = False
) -> MergeCodes:
    lines = [
        (f"{name}:{n}", line.strip(" ")) for n, line in enumerate(text, 1) if line.strip(" \t")
    ]
    if not lines:
        raise MorpipeError("the codes file is empty", place=name)
    (place, header), *body = lines
    if version := _VERSION.fullmatch(header):
        if version[1] == SUTRA_VERSION:
            return _parse_sutra(lines)
        if version[1] not in ("0.1", "0.2"):
            problem = f"codes of version {version[1]!r} are unknown"
            raise MorpipeError(problem, f"we read 0.1, 0.2, v3 and {SUTRA_VERSION}", place=place)
        if any(line.startswith("Ġ ") for _, line in body[:20]):
            problem = "these merges are of bytes, as GPT-2's are, and ours are of characters"
            raise MorpipeError(problem, "learn codes with learn-bpe", place=name)
        markers = END_MARKED if version[1] == "0.2" else markers
        return MergeCodes(_parse_merges(body), markers, case_insensitive)
    if lua := _V3.fullmatch(header) or _OLD_LUA.fullmatch(header):
        prefix, suffix, case_insensitive = (flag.lower() == "true" for flag in lua.groups()[:3])
        begin, end = lua.groups()[3:] or (markers.begin, markers.end)
        markers = EdgeMarkers(_MODE_OF[prefix, suffix], begin, end, glued=False)
        return MergeCodes(_parse_merges(body), markers, case_insensitive)
    if header == "{" or header.startswith('{"'):
        raise MorpipeError("JSON, not codes", "give a tokenizer file as --tokenizer", place=name)
    if header.startswith("v3;"):
        raise MorpipeError("broken header", "it reads v3;false;true;false;<w>;</w>", place=place)
    merges = _parse_merges(lines)
    _check_kind(merges, markers, name)
    return MergeCodes(merges, replace(markers, glued=_is_glued(merges, markers)), case_insensitive)


def format_codes(codes: MergeCodes) -> str:
    return "".join(f"{line}\n" for line in _format_lines(codes))


def save_codes(codes: MergeCodes, output: AnyPath | None) -> str:
    """Give the text of the file, and write it if there is an `output`."""
    text = format_codes(codes)
    if output:
        replace_file(output, text.encode())
    return text


def _fields(line: str) -> list[str]:
    """Split at U+0020 alone, as a symbol may hold any other space; failing that, at tabs."""
    return [field for field in line.split(" " if " " in line else "\t") if field]


def _merge_of(line: str) -> SymbolPair | None:
    match _fields(line):
        case [left, right]:
            return left, right
        case [left, right, count] if count.isdecimal():
            return left, right
    return None


def _parse_merges(lines: Iterable[CodesLine]) -> list[SymbolPair]:
    merges = []
    # Comments may follow the header, but `# a` is a merge.
    for place, line in dropwhile(lambda x: x[1].startswith("#") and not _merge_of(x[1]), lines):
        if (merge := _merge_of(line)) is None:
            remedy = "a line of a codes file holds two symbols with a space between"
            raise MorpipeError(f"{line[:40]!r} is not a merge", remedy, place=place)
        merges.append(merge)
    return merges


def _check_kind(merges: list[SymbolPair], markers: EdgeMarkers, name: str) -> None:
    """Any table of two columns reads as merges, but only true ones build on each other."""
    made = {left + right for left, right in merges}

    def can_occur(symbol: str) -> bool:
        bare = symbol.removeprefix(markers.begin).removesuffix(markers.end)
        return symbol in made or len(aksharas(bare)) < 2

    is_list = len(merges) > 2 and all(_NUMBER.fullmatch(right) for _, right in merges)
    is_list &= not all(left.isdecimal() for left, _ in merges)
    if is_list or 2 * sum(can_occur(a) and can_occur(b) for a, b in merges) < len(merges):
        kind = "a list of tokens and numbers" if is_list else "a lexicon or some other table"
        remedy = "codes are written by learn-bpe and learn-sutra"
        raise MorpipeError(f"this is {kind}, not merges", remedy, place=name)


def _is_glued(merges: list[SymbolPair], markers: EdgeMarkers) -> bool:
    """Tell fastBPE's codes, which have no header and yet start `low` as l o w</w>."""
    endings = {right for _, right in merges if right.endswith(markers.end)}
    return markers.mode == "suffix" and bool(endings) and markers.end not in endings


def _parse_sutra(lines: list[CodesLine]) -> MergeCodes:
    sections = _sections(lines)
    settings = dict(_parse_merges(sections.get("[settings]", [])))
    for name, choices in _SETTINGS.items():
        if settings.setdefault(name, choices[0]) not in choices:
            problem = f"the setting `{name} {settings[name]}` is unknown"
            raise MorpipeError(problem, f"it may be {' or '.join(choices)}", place=lines[0][0])
    segmenter = None
    if "[boundaries]" in sections or "[weights]" in sections:
        weights = {name: numbers[0] for name, numbers in _table(sections, "[weights]", 1)}
        segmenter = BoundaryGuesser(weights, dict(_table(sections, "[boundaries]")))
    return MergeCodes(
        _parse_merges(sections.get("[merges]", [])),
        END_MARKED if settings.pop("mode") == "suffix" else UNMARKED,
        case_insensitive=settings.pop("case") == "insensitive",
        units=settings.pop("units"),
        segmenter=segmenter,
        roots={word: (start, end) for word, (start, end) in _table(sections, "[roots]", 2)},
        notes=settings,
    )


def _sections(lines: list[CodesLine]) -> dict[str, list[CodesLine]]:
    if lines[-1][1] != "[end]":
        raise MorpipeError("the codes stop short of [end]", "learn them again", place=lines[-1][0])
    sections: dict[str, list[CodesLine]] = {}
    section = None
    for place, line in lines[1:]:
        if line in _SECTIONS:
            section = sections.setdefault(line, [])
        elif section is None:
            raise MorpipeError(f"{line[:40]!r} is in no section", place=place)
        else:
            section.append((place, line))
    return sections


def _table(
    sections: dict[str, list[CodesLine]], name: str, width: int | None = None
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Give a section's rows: a key, then `width` whole numbers, or any number of them."""
    for place, line in sections.get(name, []):
        key, *fields = [field for field in line.split(" ") if field]
        numbers = tuple(int(field) for field in fields if re.fullmatch(r"-?\d{1,9}", field))
        if len(numbers) != len(fields) or width not in (None, len(fields)):
            raise MorpipeError(f"{line[:40]!r} is not a row of {name}", place=place)
        yield key, numbers


def _format_lines(codes: MergeCodes) -> Iterator[str]:
    merges = map(" ".join, codes.merges)
    markers = codes.markers
    if codes.units != CHARACTERS:
        yield from (f"#version: {SUTRA_VERSION}", "[settings]", f"units {codes.units}")
        yield f"mode {markers.mode}"
        yield f"case {'insensitive' if codes.case_insensitive else 'sensitive'}"
        yield from map(" ".join, codes.notes.items())
        yield from ("[merges]", *merges)
        if codes.roots:
            yield from _format_table("[roots]", codes.roots.items())
        if segmenter := codes.segmenter:
            yield from _format_table("[boundaries]", segmenter.listed.items())
            yield from _format_table("[weights]", ((f, [w]) for f, w in segmenter.weights.items()))
        yield "[end]"
    elif markers.glued:
        yield from ("#version: 0.2", *merges)
    else:
        switches = [str(on).lower() for on in (*MODES[markers.mode], codes.case_insensitive)]
        yield from (";".join(["v3", *switches, markers.begin, markers.end]), *merges)


def _format_table(name: str, rows: Iterable[tuple[str, Iterable[int]]]) -> Iterator[str]:
    yield name
    yield from sorted(" ".join([key, *map(str, numbers)]) for key, numbers in rows)
