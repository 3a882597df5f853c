"""How to tokenize. The names are OpenNMT's."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict

import regex

from morpipe.stream.arguments import AnyPath, Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.subword.codes import BOT_MARKER, EOT_MARKER, MergeCodes
from morpipe.subword.codes import MODES as BPE_MODES
from morpipe.text.tokenizing.reserved import CLOSE, JOINER, LOOK_ALIKES, OPEN
from morpipe.text.tokenizing.scripts import script_named

MODES = ("conservative", "aggressive", "space", "char", "none")

_NEEDS = {
    "joiner_new": "joiner_annotate",
    "spacer_new": "spacer_annotate",
    "soft_case_regions": "case_markup",
    "bpe_dropout": "bpe_model",
    "vocabulary": "bpe_model",
    "vocabulary_threshold": "vocabulary",
}
_EXCLUDES = {
    "joiner_annotate": ("spacer_annotate",),
    "case_feature": ("case_markup",),
    "with_separators": ("lossless", "joiner_annotate", "spacer_annotate"),
    "lossless": ("compose", "no_substitution", "support_prior_joiners", "lang"),
}


class WordOptions(TypedDict, total=False):
    """The keywords that decide a line's tokens before any codes are applied."""

    mode: str
    lossless: bool
    compose: bool
    no_substitution: bool
    joiner_annotate: bool
    joiner: str
    joiner_new: bool
    spacer_annotate: bool
    spacer_new: bool
    preserve_placeholders: bool
    preserve_segmented_tokens: bool
    support_prior_joiners: bool
    case_markup: bool
    soft_case_regions: bool
    lang: str
    segment_case: bool
    segment_numbers: bool
    segment_alphabet: Strings
    segment_alphabet_change: bool


class PieceOptions(WordOptions, total=False):
    """Those, and the codes: all that a tokenizer file holds."""

    bpe_model: AnyPath | MergeCodes
    bpe_mode: str
    bpe_case_insensitive: bool
    bpe_bot_marker: str
    bpe_eot_marker: str


class TokenizeOptions(PieceOptions, total=False):
    """Every option of `TokenSettings`."""

    with_separators: bool
    case_feature: bool
    normalize_cmd: str
    batchsize: int
    bpe_dropout: float
    seed: int
    vocabulary: AnyPath
    vocabulary_threshold: int


@dataclass(frozen=True, kw_only=True)
class TokenSettings:
    mode: str = "conservative"
    lossless: bool = False
    compose: bool = False
    no_substitution: bool = False
    with_separators: bool = False

    joiner_annotate: bool = False
    joiner: str = JOINER
    joiner_new: bool = False
    spacer_annotate: bool = False
    spacer_new: bool = False
    preserve_placeholders: bool = False
    preserve_segmented_tokens: bool = False
    support_prior_joiners: bool = False

    case_feature: bool = False
    case_markup: bool = False
    soft_case_regions: bool = False
    lang: str = ""

    segment_case: bool = False
    segment_numbers: bool = False
    segment_alphabet: Strings = ()
    segment_alphabet_change: bool = False

    normalize_cmd: str = ""
    batchsize: int = 10_000

    bpe_model: AnyPath | MergeCodes = ""
    bpe_mode: str = "suffix"
    bpe_case_insensitive: bool = False
    bpe_bot_marker: str = BOT_MARKER
    bpe_eot_marker: str = EOT_MARKER
    bpe_dropout: float = 0.0
    seed: int = 0
    vocabulary: AnyPath = ""
    vocabulary_threshold: int = 0
    # A tokenizer file's printed pieces, if a word that needs any other is to be left whole.
    only_pieces: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "segment_alphabet", tuple(name_list(self.segment_alphabet)))
        if self.lossless and not self.spacer_annotate:
            object.__setattr__(self, "joiner_annotate", True)
        self._check_values()
        self._check_together()

    @property
    def lowercases(self) -> bool:
        return self.case_feature or self.case_markup

    @property
    def keeps_words_whole(self) -> bool:
        """Whether punctuation stays in its word."""
        return self.mode in ("space", "none")

    @property
    def segments(self) -> bool:
        """Whether any of the extra cuts applies."""
        by_script = bool(self.segment_alphabet) or self.segment_alphabet_change
        asked = self.segment_case or self.case_markup or self.segment_numbers or by_script
        return asked and self.mode in ("conservative", "aggressive")

    def _check_values(self) -> None:
        check_choice("mode", self.mode, MODES)
        check_choice("BPE mode", self.bpe_mode, BPE_MODES)
        check_dropout(self.bpe_dropout)
        for name in self.segment_alphabet:
            script_named(name)
        if self.joiner.split() != [self.joiner]:
            raise UsageError(f"the joiner {self.joiner!r} is empty or holds a space")
        if self.lossless and not _can_be_told_from_text(self.joiner):
            raise UsageError(
                f"--lossless cannot tell the joiner {self.joiner!r} from text",
                "choose one that starts and ends with a symbol, such as @@",
            )

    def _check_together(self) -> None:
        for name, others in _EXCLUDES.items():
            for other in others:
                if getattr(self, name) and getattr(self, other):
                    raise UsageError(
                        f"{flag_of(name)} contradicts {flag_of(other)}", "give only one"
                    )
        for name, needed in _NEEDS.items():
            if getattr(self, name) and not getattr(self, needed):
                raise UsageError(f"{flag_of(name)} does nothing without {flag_of(needed)}")
        if self.case_markup and self.keeps_words_whole:
            raise UsageError(
                f"--case-markup cuts words where their case changes, which {self.mode} mode cannot",
                "use another mode, or --case-feature",
            )


def check_choice(what: str, given: str, choices: Collection[str]) -> None:
    if given not in choices:
        raise UsageError(f"{given!r} is no {what}", f"choose from {', '.join(choices)}")


def check_dropout(chance: float) -> None:
    if not 0 <= chance <= 1:
        raise UsageError(f"a dropout of {chance} is not between 0 and 1")


def _can_be_told_from_text(joiner: str) -> bool:
    """A joiner's first and last characters are escaped in text, so no escape may hold them."""
    reserved = {*LOOK_ALIKES, OPEN, CLOSE} - {JOINER}
    return reserved.isdisjoint(joiner) and not regex.search(r"^[\pL\pN\pM]|[\pL\pN\pM]$", joiner)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")
