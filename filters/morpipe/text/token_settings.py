"""How to tokenize. The names are OpenNMT's."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import regex

from morpipe.stream.errors import UsageError
from morpipe.text.reserved import CLOSE, JOINER, LOOK_ALIKES, OPEN
from morpipe.text.scripts import script_named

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
    "lossless": ("no_substitution", "support_prior_joiners", "lang"),
}


@dataclass(frozen=True, kw_only=True)
class TokenSettings:
    mode: str = "conservative"
    lossless: bool = False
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
    segment_alphabet: Sequence[str] = ()
    segment_alphabet_change: bool = False

    normalize_cmd: str = ""
    batchsize: int = 10_000

    bpe_model: str | PathLike[str] = ""
    bpe_mode: str = "suffix"
    bpe_case_insensitive: bool = False
    bpe_bot_marker: str = "<w>"
    bpe_eot_marker: str = "</w>"
    bpe_dropout: float = 0.0
    seed: int = 0
    vocabulary: str | PathLike[str] = ""
    vocabulary_threshold: int = 0

    def __post_init__(self) -> None:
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
        if self.mode not in MODES:
            raise UsageError(f"unknown mode {self.mode!r}", f"choose from {', '.join(MODES)}")
        if not 0 <= self.bpe_dropout <= 1:
            raise UsageError(f"--bpe-dropout {self.bpe_dropout} is not between 0 and 1")
        for name in self.segment_alphabet:
            script_named(name)
        check_joiner(self.joiner)
        if self.lossless and not _can_be_told_from_text(self.joiner):
            raise UsageError(
                f"--lossless cannot tell the joiner {self.joiner!r} from text",
                "choose one that starts and ends with a symbol, such as @@",
            )

    def _check_together(self) -> None:
        for name, others in _EXCLUDES.items():
            for other in others:
                if getattr(self, name) and getattr(self, other):
                    raise UsageError(f"{_flag(name)} contradicts {_flag(other)}", "give only one")
        for name, needed in _NEEDS.items():
            if getattr(self, name) and not getattr(self, needed):
                raise UsageError(f"{_flag(name)} does nothing without {_flag(needed)}")
        if self.case_markup and self.keeps_words_whole:
            raise UsageError(
                f"--case-markup cuts words where their case changes, which {self.mode} mode cannot",
                "use another mode, or --case-feature",
            )


def check_joiner(joiner: str) -> None:
    if joiner.split() != [joiner]:
        raise UsageError(f"the joiner {joiner!r} is empty or holds a space")


def _can_be_told_from_text(joiner: str) -> bool:
    """A joiner's first and last characters are escaped in text, so no escape may hold them."""
    reserved = {*LOOK_ALIKES, OPEN, CLOSE} - {JOINER}
    return reserved.isdisjoint(joiner) and not regex.search(r"^[\pL\pN\pM]|[\pL\pN\pM]$", joiner)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
