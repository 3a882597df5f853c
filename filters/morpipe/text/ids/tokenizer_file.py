"""The tokenizer file: JSON that holds the options, the codes and the vocabulary."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

import msgspec

from morpipe.stream.errors import MorpipeError
from morpipe.stream.gate import FileKind
from morpipe.stream.reading import read_lines
from morpipe.subword.codes import MergeCodes
from morpipe.subword.codes_file import parse_codes
from morpipe.text.tokenizing.token_settings import TokenSettings, WordOptions

FORMAT, VERSION = "morpipe-tokenizer", 2
MAX_IDS = 2_000_000
TOKENIZER = FileKind("a tokenizer file", rb'\{\s*"format":\s*"%b"' % FORMAT.encode(), (".json",))


class _TokenizerFileHeader(msgspec.Struct, frozen=True):
    format: str = FORMAT
    version: int = VERSION


class TokenizerFile(_TokenizerFileHeader, frozen=True, kw_only=True):
    options: dict[str, bool | str | list[str]]  # those of `WordOptions` that are not the default
    special: list[str]  # the first ids. The 256 bytes come next, and then the pieces
    pieces: list[tuple[str, int]]  # each with its count in the text that it was learned from
    unused: Annotated[int, msgspec.Meta(ge=0, le=MAX_IDS)] = 0  # ids left over, which come last
    codes: list[str]  # the lines of a codes file, or none

    def settings(self, name: str) -> TokenSettings:
        """A file may come from anyone, so it has no option that runs a command or reads a file."""
        for option, value in self.options.items():
            is_known = option in WordOptions.__optional_keys__
            if not is_known or not _is_like(value, getattr(TokenSettings, option)):
                raise damaged(f"`{option}` cannot be {value!r}", name)
        options: dict[str, Any] = dict(self.options)
        if self.codes:
            options["bpe_model"] = parse_codes(self.codes, f"{name}, codes")
        try:
            settings = TokenSettings(**options)
        except MorpipeError as error:
            raise damaged(error, name) from None
        if self.version == 1 or not is_plain(settings):
            return settings
        return replace(settings, only_pieces=frozenset(piece for piece, _ in self.pieces))


def is_plain(settings: TokenSettings) -> bool:
    """Whether the options and the codes are such as Hugging Face's BPE can follow.

    From version 2, such a tokenizer cuts a word with a rare unit as that does: by code points.
    """
    codes = settings.bpe_model
    others = stored_options(settings).keys() - {"lossless", "compose"}
    return isinstance(codes, MergeCodes) and codes.is_plain and others == {"joiner_annotate"}


def stored_options(settings: TokenSettings) -> dict[str, bool | str | list[str]]:
    values = {name: getattr(settings, name) for name in WordOptions.__annotations__}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in values.items()
        if value != getattr(TokenSettings, name)
    }


def is_tokenizer_file(path: str) -> bool:
    """Tell one from codes. A pipe can be read only once, and is taken to hold codes."""
    return os.path.isfile(path) and any(FORMAT in line for _, line in islice(read_lines(path), 2))


def parse_tokenizer_file(text: str, name: str) -> TokenizerFile:
    if f'"{FORMAT}"' not in text:
        raise MorpipeError("not a tokenizer file", "learn-vocab writes one", place=name)
    try:
        version = msgspec.json.decode(text, type=_TokenizerFileHeader).version
        if version not in (1, VERSION):
            problem = f"a tokenizer file of version {version} is unknown"
            raise MorpipeError(problem, "upgrade morpipe", place=name)
        return msgspec.json.decode(text, type=TokenizerFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(error, name) from None


def format_tokenizer_file(file: TokenizerFile) -> str:
    """A piece or a merge to a line, so that the file can be searched and compared."""
    return "{\n" + ",\n".join(_fields(file)) + "\n}\n"


def damaged(problem: object, name: str) -> MorpipeError:
    return MorpipeError(f"the tokenizer file is damaged: {problem}", "learn it again", place=name)


def _fields(file: TokenizerFile) -> Iterator[str]:
    for key, value in msgspec.structs.asdict(file).items():
        if key in ("pieces", "codes") and value:
            yield f'"{key}": [\n' + ",\n".join(map(_json, value)) + "\n]"
        else:
            yield f'"{key}": {_json(value)}'


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _is_like(value: object, default: object) -> bool:
    return isinstance(value, list if isinstance(default, tuple) else type(default))
