"""The forms of a language with their lemmas, which keep a tagger from making lemmas up.

A lexicon is a memory-mapped trie, so it costs nothing to open. Each key is one reading: the form,
its rank among that form's readings, how the lemma differs from the form, the UPOS and the features.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from mmap import ACCESS_READ, mmap
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from marisa_trie import Trie

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.ud.word import parse_feats

LEXICONS = Path(__file__).parents[1] / "models" / "lexicons"

_VERSION = "\tmorpipe lexicon 1"
_CACHED_WORDS = 16_000
_LISTED_AS = {"AUX": "VERB"}


class FormReading(NamedTuple):
    upos: str
    lemma: str
    feats: str = ""  # only those that tell it from the form's other readings are needed


class FormLexicon:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:  # marisa's own opening fails on Windows, in a path with ë
            self._bytes = mmap(file.fileno(), 0, access=ACCESS_READ)
        self._trie = Trie().map(self._bytes)
        if _VERSION not in self._trie:
            raise MorpipeError(f"{path} is not a lexicon of this version of morpipe")
        self.readings = lru_cache(_CACHED_WORDS)(self._readings)
        self.lemma = lru_cache(_CACHED_WORDS)(self._lemma)

    def settle_lemmas(self, words: Iterable[UdWord]) -> None:
        """Change each lemma that the lexicon does not allow."""
        choose = self.lemma
        for word in words:
            if guess := word.get("lemma"):
                upos, feats = word.get("upos", ""), word.get("feats", "")
                word["lemma"] = choose(word["form"], upos, feats, guess)

    def _readings(self, form: str) -> tuple[FormReading, ...]:
        """What a form can be, in any letter case. The likeliest comes first."""
        form = form.lower()
        if not form or not form.isprintable():
            return ()
        rows = (key.split("\t") for key in sorted(self._trie.keys(f"{form}\t")))
        return tuple(
            FormReading(upos, form[: len(form) - int(cut)] + ending, feats)
            for _, _, cut, ending, upos, feats in rows
        )

    def _lemma(self, form: str, upos: str, feats: str, guess: str) -> str:
        """The lemma of the reading that best fits the tags; the guess, if it is as good as any.

        *saw* is `see` with `Tense=Past`, and `saw` with `VerbForm=Inf`.
        """
        listed = (upos, _LISTED_AS.get(upos))
        readings = [reading for reading in self.readings(form) if reading.upos in listed]
        if not readings:
            return guess
        tagged = parse_feats(feats)

        def misfit(reading: FormReading) -> tuple[int, bool]:
            pairs = parse_feats(reading.feats).items()
            clashes = sum(tagged.get(name, value) != value for name, value in pairs)
            return clashes, reading.lemma.lower() != guess.lower()

        best = min(readings, key=misfit).lemma
        return guess if best.lower() == guess.lower() else best


@cache
def lexicon_of(lang: str) -> FormLexicon | None:
    """The bundled lexicon of a language, by its ISO 639-3 code."""
    is_there = lang.isalpha() and (LEXICONS / f"{lang}.marisa").is_file()
    return bundled_lexicon(lang) if is_there else None


@cache
def bundled_lexicon(lang: str) -> FormLexicon:
    """`lexicon_of`, for a language that knows that it has one."""
    return FormLexicon(LEXICONS / f"{lang}.marisa")


def write_lexicon(path: Path, entries: Iterable[tuple[str, FormReading]]) -> None:
    """Store forms with their readings. Of a form's readings, the likelier must come earlier."""
    keys, ranks = [_VERSION], Counter[str]()
    for form, (upos, lemma, feats) in dict.fromkeys((f.lower(), r) for f, r in entries):
        shared = len(commonprefix([form, lemma]))  # noqa: RUF071 (these are no paths)
        fields = form, f"{ranks[form]:02}", str(len(form) - shared), lemma[shared:], upos, feats
        keys.append("\t".join(fields))
        ranks[form] += 1
    path.write_bytes(Trie(keys).tobytes())
