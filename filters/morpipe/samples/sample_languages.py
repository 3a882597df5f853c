"""Which languages a sample is in, and which of them each sentence is in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from morpipe.languages.lexicon import LEXICONS, lexicon_of
from morpipe.languages.parts.habits import habits_of
from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE
from morpipe.languages.parts.spoken import spoken_of
from morpipe.samples.glossary import in_english
from morpipe.samples.headings import Headings
from morpipe.samples.speech_tokens import PRECODE, precoded
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language

_SWITCH = re.compile(r"\b(\w+)@s\b(?::([a-z]{2,3})\b)?")
_SENTENCE = re.compile(rf"(?<=[.?!…]) (?![^\[(]{{0,80}}[\])])(?!\[[^-])| (?={PRECODE})")
_UNSPOKEN = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}|\([^()]*\)|[/|&%]\S+|\b(?:[xXyY]+|www)\b")
_WORD = re.compile(r"(?<![\w'])[^\W\d_]{1,40}(?:'[^\W\d_]{1,40})?(?![\w@*-])")
_ENOUGH_WORDS = 2000
_FEW_WORDS = 8
# Of a child's words, the share that the right lexicon has. A kindred language's has up to 2 in 3.
_KNOWN = 0.75
_REMEDY = "give --lang, such as --lang deu, or --lang spa,eng for two"


def chosen_languages(text: str) -> list[str]:
    """The value of `--lang`, or of a heading: `spa,eng`, `Español e inglés`, `English (US)`."""
    names = re.split(r"[,;/&+]|\band\b", re.sub(r"\(.*?\)|\.", "", in_english(text)))
    codes = [chosen_language(name.strip(), keep_variety=True) for name in names if name.strip()]
    return list(dict.fromkeys(codes or [chosen_language("?")]))


def language_name(code: str) -> str:
    import iso639  # reads its tables on import

    return iso639.Lang(code).name


def stated_languages(headings: Headings, texts: Sequence[str]) -> list[str]:
    """Those of the heading, unless the child's words are plainly in another."""
    found = {}
    for stated in headings.every("language"):
        if not (codes := _codes_in(stated.text)):
            problem = f"{stated.text[:60]!r} is not a language that we know"
            raise MorpipeError(problem, _REMEDY, place=headings.place(stated))
        found[frozenset(codes)] = stated, codes
    if not found:
        return []
    (stated, codes), *others = found.values()
    if others:
        raise headings.contradiction("languages", stated, others[0][0], _REMEDY)
    words = _words(texts)
    if len(words) > 4 and all(map(lexicon_of, codes)):
        known = sum(any(_knows(code, word) for code in codes) for word in words)
        if 2 * known < len(words) and (told := _best(words)):
            says = f"the heading says {stated.text[:60]!r}"
            problem = f"{says}, but the child's words are {language_name(told)}"
            raise MorpipeError(problem, _REMEDY, place=headings.place(stated))
    return codes


def told_language(texts: Sequence[str], others: Sequence[str], place: str) -> str:
    """From the child's `texts`, helped by the `others` if they are few."""
    words = _words(texts)
    if len(words) < _FEW_WORDS or (len(words) < 4 * _FEW_WORDS and not _best(words)):
        words += _words(others)[: 4 * _FEW_WORDS]
    if not (lang := _best(words)):
        raise MorpipeError("cannot tell the sample's language", _REMEDY, place=place)
    sentences = [
        it
        for text in texts[:_ENOUGH_WORDS]
        for it in _SENTENCE.split(text)
        if not re.match(PRECODE, it)
    ]
    foreign = Counter(
        _best(it) for sentence in sentences if _is_foreign(it := _words([sentence]), lang)
    )
    for other, count in foreign.most_common():
        if other not in ("", lang) and 10 * count >= len(sentences):
            problem = f"the child seems to speak both {lang} and {other}"
            raise MorpipeError(problem, f"give --lang {lang},{other}", place=place)
    return lang


def with_marked(languages: list[str], texts: Iterable[str], place: str) -> list[str]:
    """Add those that `[- eng]` and `@s` bring in."""
    text = " ".join(texts)
    switches = _SWITCH.findall(text)
    marks = [*map(precoded, re.findall(PRECODE, text)), *(code for _, code in switches if code)]
    marked = (code for mark in dict.fromkeys(marks) for code in _codes_in(mark))
    languages = list(dict.fromkeys([*languages, *marked]))
    if len(languages) == 1 and (words := [word.lower() for word, code in switches if not code]):
        if not (other := _best(words, besides=languages[0], surely=True)):
            problem = "words are marked @s, but no second language is named"
            raise MorpipeError(problem, f"give both, as in --lang {languages[0]},deu", place=place)
        languages.append(other)
    return languages


def by_language(text: str, languages: list[str]) -> Iterator[tuple[str, str]]:
    """Runs of a turn's sentences, each after its language."""
    if len(languages) == 1:
        yield languages[0], text
        return
    for lang, run in groupby(_SENTENCE.split(text), lambda it: _language_of(it, languages)):
        yield lang, " ".join(run)


def _language_of(sentence: str, languages: list[str]) -> str:
    """The first, unless a mark or more of the words speak for another."""
    if (mark := re.match(PRECODE, sentence)) and (codes := _codes_in(precoded(mark[0]))):
        return codes[0]
    words, listed = _words([sentence]), [lang for lang in languages if lexicon_of(lang)]
    votes = {lang: float(sum(_knows(lang, word) for word in words)) for lang in listed}
    if len(unlisted := [lang for lang in languages if lang not in listed]) > 1:
        return languages[0]
    if unlisted and (not words or max(votes.values()) < _KNOWN * len(words)):
        return unlisted[0] if words else languages[0]
    return max(listed, key=votes.__getitem__)


def _codes_in(text: str) -> list[str]:
    """`American English` too, by its words."""
    for attempt in (text, *reversed(re.findall(r"\w{4,}", text[:60]))):
        try:
            return chosen_languages(attempt)
        except UsageError:
            continue
    return []


def _words(texts: Iterable[str]) -> list[str]:
    """In lower case, without names: a capital is a name's if no lexicon knows the word."""
    words: list[str] = []
    for text in texts:
        for word in _WORD.findall(_UNSPOKEN.sub(" ", text.replace("’", "'"))):
            is_name = word.istitle() and not any(_knows(lang, word.lower()) for lang in _listed())
            words += [] if is_name else [word.lower()]
        if len(words) > _ENOUGH_WORDS:
            break
    return words


def _best(words: list[str], besides: str = "", *, surely: bool = False) -> str:
    """The language whose lexicon has most of the words. Empty if none has enough."""
    known = {
        lang: sum(_knows(lang, word) for word in words) for lang in _listed() if lang != besides
    }
    best = max(known, key=known.__getitem__)
    if known[best] >= _KNOWN * len(words):
        is_tied = best != ASSUMED_LANGUAGE and list(known.values()).count(known[best]) > 1
        return "" if is_tied else best
    # A word or two of a child's own are no sign of another language.
    is_usual = not surely and best == ASSUMED_LANGUAGE and all(map(str.isascii, words))
    return best if is_usual and len(words) - known[best] < 3 else ""


def _is_foreign(words: list[str], lang: str) -> bool:
    unknown = sum(not _knows(lang, word) for word in words)
    return unknown > 2 and 2 * unknown >= len(words)


@cache
def _listed() -> list[str]:
    """The languages that have a lexicon, the usual one first."""
    bundled = filter(lexicon_of, (path.stem for path in LEXICONS.glob("*.marisa")))
    return sorted(bundled, key=lambda lang: (lang != ASSUMED_LANGUAGE, lang))


@lru_cache(maxsize=1 << 15)
def _knows(lang: str, word: str) -> bool:
    lexicon = lexicon_of(lang)
    assert lexicon
    if any(reading.upos != "PROPN" for reading in lexicon.readings(word)):
        return True
    if spoken_of(lang).is_filler(word) or habits_of(lang).is_unlisted_word(word):
        return True
    host, mark, rest = word.partition("'")
    return bool(mark and lexicon.readings(f"{host}'") and _knows(lang, rest))
