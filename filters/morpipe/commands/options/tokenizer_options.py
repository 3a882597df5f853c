"""The tokenizer's options: for `tokenize`, for `detok` and, under a prefix, for the learners."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Mapping
from typing import Any

from morpipe.commands.options import positive
from morpipe.stream.errors import UsageError
from morpipe.subword.codes import MODES as BPE_MODES
from morpipe.text.tokenizing.token_settings import MODES, PieceOptions, TokenSettings, flag_of

# The other names that OpenNMT's C++ tools have.
ALIASES = {
    "-m": "--mode",
    "-j": "--joiner-annotate",
    "-c": "--case-feature",
    "-b": "--bpe-model",
    "--bpe_model_path": "--bpe-model",
    "--bpe_vocab": "--vocabulary",
    "--bpe_vocab_threshold": "--vocabulary-threshold",
    "--vocabulary_path": "--vocabulary",
    "--num_threads": "--nparallel",
}

_FlagTable = dict[str, dict[str, Any]]


def _scripts(text: str) -> list[str]:
    """OpenNMT's C++ parts them by commas, and its Lua by spaces."""
    return text.replace(",", " ").split()


def _switch(purpose: str) -> dict[str, Any]:
    return {"help": purpose, "action": "store_true"}


def _value(metavar: str | None, purpose: str, **settings: Any) -> dict[str, Any]:
    return {"help": purpose, "metavar": metavar, **settings}


_TOKENIZING: dict[str, _FlagTable] = {
    "splitting": {
        "mode": _value(None, "where to cut (default: {mode})", choices=MODES),
        "segment-case": _switch("also cut where the case changes: Wi Fi"),
        "segment-numbers": _switch("also cut between digits"),
        "segment-alphabet": _value(
            "SCRIPTS",
            "also cut between letters of these, as Han,Thai",
            action="extend",
            type=_scripts,
        ),
        "segment-alphabet-change": _switch("also cut where the script changes"),
        "compose": _switch("first compose Unicode (NFC), as learn-vocab does unless --lossless"),
        "no-substitution": _switch("leave the reserved characters ￭▁￨％＃： as they are"),
        "with-separators": _switch("keep runs of spaces as tokens"),
        "normalize-cmd": _value("COMMAND", "first pass the lines through this shell command"),
        "batchsize": _value(
            "N", f"lines for one run of it (default: {TokenSettings.batchsize})", type=positive
        ),
    },
    "marking joins": {
        "joiner-annotate": _switch("mark each cut that was not a space: Go ￭!"),
        "joiner": _value("TEXT", f"the mark (default: {TokenSettings.joiner})"),
        "joiner-new": _switch("make each joiner a token"),
        "spacer-annotate": _switch("mark the spaces instead: Go ▁on !"),
        "spacer-new": _switch("make each spacer a token"),
        "preserve-placeholders": _switch("attach no mark to a ｟protected sequence｠"),
        "preserve-segmented-tokens": _switch("attach no mark at the cuts of the segment options"),
        "support-prior-joiners": _switch("obey the joiners that the input has"),
    },
    "case": {
        "case-feature": _switch("lowercase, and label each token: oslo￨C"),
        "case-markup": _switch("lowercase, and add tokens that mark the capitals"),
        "soft-case-regions": _switch("let an upper-case region run over several words"),
        "lang": _value("CODE", "lowercase by the rules of this language, such as tr"),
    },
}
_RUNNING: dict[str, _FlagTable] = {
    "subwords": {
        "bpe-model": _value("CODES", "cut words by these BPE or SuTRA codes"),
        "bpe-mode": _value(None, "for codes with no header (default: suffix)", choices=BPE_MODES),
        "bpe-case-insensitive": _switch("for codes with no header: match in lower case"),
        "bpe-bot-marker": _value("TEXT", "a word's start in such codes (default: <w>)"),
        "bpe-eot-marker": _value("TEXT", "a word's end in such codes (default: </w>)"),
        "bpe-dropout": _value("P", "pass over each merge with this probability", type=float),
        "seed": _value("N", "the seed for dropout (default: 0)", type=int),
        "vocabulary": _value("FILE", "undo merges until the pieces are in this list"),
        "vocabulary-threshold": _value("N", "ignore its rarer entries", type=int),
    },
    "other": {
        "lossless": _switch("escape what would be lost, so that detok gives back each line"),
        "nparallel": _value("N", "use this many processes", type=positive, default=1),
    },
}


def add_tokenize_options(parser: ArgumentParser) -> None:
    _add(parser, _TOKENIZING | _RUNNING)


def add_tok_options(parser: ArgumentParser, mode: str = TokenSettings.mode) -> None:
    """Add a learner's `--tok-` options, which decide its words. `mode` is its default mode."""
    _add(parser, _TOKENIZING, prefix="tok-", mode=mode)


def add_piece_options(parser: ArgumentParser) -> None:
    """Add the options that a tokenizer file can hold."""
    held = {name.replace("_", "-") for name in PieceOptions.__annotations__}
    groups = (_TOKENIZING | _RUNNING).items()
    _add(parser, {title: {n: flags[n] for n in flags if n in held} for title, flags in groups})


def add_quietly(parser: ArgumentParser, shown: Mapping[str, str]) -> None:
    """Take every option, as scripts give one list to both tools, but explain only `shown`."""
    for flags in (_TOKENIZING | _RUNNING).values():
        _add(parser, {"": {n: s | {"help": shown.get(n, SUPPRESS)} for n, s in flags.items()}})


def check_stdin(args: Namespace) -> None:
    """What comes first on standard input would leave nothing for the text."""
    for name in "bpe_model", "tokenizer", "vocabulary":
        if getattr(args, name, None) == "-" and "-" in (args.files or ["-"]):
            problem = f"{flag_of(name)} and the text cannot both come from standard input"
            raise UsageError(problem, "name the file of the text")


def _add(
    parser: ArgumentParser,
    groups: dict[str, _FlagTable],
    prefix: str = "",
    mode: str = TokenSettings.mode,
) -> None:
    for title, flags in groups.items():
        group = parser.add_argument_group(title) if title else parser
        for name, settings in flags.items():
            purpose = settings["help"].format(mode=mode)
            group.add_argument(
                f"--{prefix}{name}", **{"default": SUPPRESS, **settings, "help": purpose}
            )
