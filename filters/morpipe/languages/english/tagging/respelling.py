"""Reduced forms and odd apostrophes, as the standard words that a tagger knows best."""

import re
from collections.abc import Sequence

from morpipe.languages.english.spoken import SPOKEN
from morpipe.languages.english.tagging.inflection import BARE, ING
from morpipe.languages.lexicon import FormLexicon
from morpipe.languages.parts.spoken import Kind, SpokenForm, spoken_forms
from morpipe.ud.word import word_set


def _of_kinds(*kinds: Kind) -> dict[str, SpokenForm]:
    return {spelled: form for spelled, form in SPOKEN.forms.items() if form.kind in kinds}


REDUCED = _of_kinds("reduced", "catenative")
CHILDISH = _of_kinds("childish")
# The doubtful forms that their neighbours can settle, and two catenatives that may hold an article.
_IN_CONTEXT = {form: SPOKEN.forms[form] for form in word_set("its lets ill id cause an")}
_IN_CONTEXT |= spoken_forms("want a: wan|na; got a: got|ta")
DOUBTFUL = frozenset(_IN_CONTEXT)

_APOSTROPHES = str.maketrans("´`‘’ʼ′ʹ＇", "''''''''", "\u0332")  # CA's underlining goes too
_CLITIC = re.compile(r"(.+?)(n't|'(?:s|d|m|re|ve|ll))", re.IGNORECASE)
_UNMARKED_POSSESSIVE = re.compile("[A-Z][a-z]+[^aeiou]ys")  # Daddys: the plural would be in -ies
_HOSTS = {
    "n't": """ai are ca could did do does had has have is might must need sha should was were wo
        would""",
    "'s": "he she that there here what where who how when why everybody everyone nobody somebody",
    "'m": "I",
    "'re": "you they what where there",
    "'ve": "I you we they who could would should might must",
    "'ll": "you they it that there who what",
    "'d": "you he they it that there who what where how why",
}
_UNMARKED = {
    host.lower() + clitic.replace("'", ""): SpokenForm(
        (host + clitic,), (host, clitic.replace("'", ""))
    )
    for clitic, hosts in _HOSTS.items()
    for host in hosts.split()
}
_OF_I = {"Ill": SpokenForm(("I'll",), ("I", "ll")), "Id": SpokenForm(("I'd",), ("I", "d"))}
_SUBJECTS = word_set("i you he she it we they there that this")
_DETERMINERS = word_set("a an the this that these those what which some any no every my your his")
_AFTER_NO_ARTICLE = word_set("he she we they you there then the that this my your his her me him")
_NO_NOUNS = word_set("a an mine here there so like in out up down not okay all me time on off")
_OPENERS = word_set(", and but now oh ok okay on right so then well yeah yes no")


def respelling(token: str, lexicon: FormLexicon) -> SpokenForm | None:
    """The standard spelling of a token that is not standard in any context."""
    plain = token.translate(_APOSTROPHES) or token
    folded = plain.lower()
    if plain.isupper() and plain.isalpha():
        return None  # an abbreviation: IM, COS
    if listed := REDUCED.get(folded) or _UNMARKED.get(folded) or _OF_I.get(plain):
        return in_letters_of(plain, listed)
    if (match := _CLITIC.fullmatch(plain)) and _CLITIC.fullmatch(match[1]):
        return _stacked(match[1], match[2], lexicon)
    is_name = any(reading.upos == "PROPN" for reading in lexicon.readings(plain))
    if _UNMARKED_POSSESSIVE.fullmatch(plain) and not is_name:
        return SpokenForm((plain[:-1] + "'s",), (plain[:-1], "s"))
    if not (plain.istitle() and plain.isalpha()) and (restored := _restored(folded, lexicon)):
        return SpokenForm((restored,), _pieces(restored, plain))
    return SpokenForm((plain,), _pieces(plain, plain)) if plain != token else None


def respelling_in_context(words: Sequence[str], at: int, lexicon: FormLexicon) -> SpokenForm | None:
    """For one of the `DOUBTFUL` tokens: *its mine*, but *its tail*."""
    token = words[at].lower()
    before = words[at - 1].lower() if at else ","
    after = words[at + 1].lower() if at + 1 < len(words) else ""
    may_be_verb = any(reading.feats == BARE for reading in lexicon.readings(after))
    match token:
        case "its":
            applies = not _is_noun_phrase(words[at + 1 :], lexicon, first=not at)
        case "lets":
            applies = before in _OPENERS and (may_be_verb or after in ("", "not", "all", "just"))
        case "ill" | "id":
            applies = before in _OPENERS and (may_be_verb or after in ("rather", "never", "just"))
        case "cause":
            is_verb_or_noun = before in _DETERMINERS or before in ("to", "can", "will", "may")
            opens = after.partition("'")[0] in _SUBJECTS or (before == "," and after != "of")
            applies = opens and not is_verb_or_noun
        case "an":
            applies = after.partition("'")[0] in _AFTER_NO_ARTICLE
        case _:
            applies = not may_be_verb and _is_noun_phrase(words[at + 1 :], lexicon)
    if applies:
        return in_letters_of(words[at], _IN_CONTEXT[token])
    return respelling(words[at], lexicon)


def in_letters_of(token: str, listed: SpokenForm) -> SpokenForm:
    """With the token's own capitals."""
    letters = iter(token)
    forms = tuple("".join(next(letters, "") for _ in form) for form in listed.pieces)
    return listed._replace(pieces=forms)


def _stacked(host: str, clitic: str, lexicon: FormLexicon) -> SpokenForm | None:
    """*shouldn't've* is *shouldn't have*."""
    full = {"'ve": "have", "n't": "not", "'ll": "will"}.get(clitic.lower())
    if not full or host.count("'") > 2:
        return None
    inner = respelling(host, lexicon) or SpokenForm((host,), _pieces(host, host))
    return SpokenForm((*inner.words, full), (*inner.pieces, clitic))


def _restored(token: str, lexicon: FormLexicon) -> str | None:
    """With the letter that was dropped from *runnin'*, *didn'* or *'ave*."""
    if token.endswith("n'") and token[:-1] + "t" in _UNMARKED:
        return token + "t"
    if token.startswith("'") and len(token) > 2 and not _CLITIC.fullmatch(f"x{token}"):
        host = token[1:].partition("'")[0]
        return f"h{token[1:]}" if lexicon.readings(f"h{host}") else None
    if token.endswith("in'"):
        is_whole = lexicon.readings(token[:-1]) and not lexicon.readings(token[:-1] + "g")
        return None if is_whole else token[:-1] + "g"
    if token.endswith("in") and not lexicon.readings(token):
        is_verb = any(reading.feats == ING for reading in lexicon.readings(token + "g"))
        return token + "g" if is_verb or token.endswith("thin") else None
    return None


def _pieces(standard: str, token: str) -> tuple[str, ...]:
    """The token, cut where its standard spelling has a clitic."""
    match = _CLITIC.fullmatch(standard)
    return (token[: len(match[1])], token[len(match[1]) :]) if match else (token,)


def _is_noun_phrase(words: Sequence[str], lexicon: FormLexicon, *, first: bool = False) -> bool:
    """Whether the words begin with a noun, after any adjectives. If they are the utterance's
    `first`, something must also be said of it."""
    for at, word in enumerate(words[:4]):
        classes = [reading.upos for reading in lexicon.readings(word)]
        if word.lower() in _NO_NOUNS or classes[:1] == ["X"]:
            return False
        if classes[:1] == ["NOUN"] or (not classes and word.isalpha()) or word == "own":
            return not first or at + 1 < len(words)
        if "ADJ" not in classes:
            return "NOUN" in classes and not word.endswith("ing")
    return False
