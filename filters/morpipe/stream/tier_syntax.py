"""The text of %mor and %gra, as both a transcript's editor and `mor2ud` must read it."""

import re
from functools import lru_cache
from operator import itemgetter
from unicodedata import normalize

from morpipe.stream.errors import MorpipeError

CLITIC_JOIN = re.compile(r"~|\$(?=[^|$~]+\|)")  # a lemma may hold a $ of its own

_FIELD = re.compile("[^ \t\r\n]+")
_RELATION = re.compile(r"([0-9]{1,9})\|([0-9]{1,9})\|([^|]+)")
_LEMMA = re.compile(r"\|(?:\+[^|]*\|)?([^-&=|+~$]+)")  # also of CLAN's `n|+n|bird+n|house`
# Parts of speech by UD's names and CLAN's, and the marks of forms that may be irregular.
_NOUNS = frozenset({"noun", "propn", "n", "n:prop"})
_VERBS_AND_ADJECTIVES = frozenset({"verb", "adj", "v"})
_IRREGULAR = re.compile(r"&|-(?:irr|Cmp|Sup)\b|\|be\b", re.IGNORECASE)
_ALPHABETS = re.compile(r"[a-\u024f]+ [a-\u024f]+|[\u0370-\u052f]+ [\u0370-\u052f]+")


def fields_of(tier: str) -> list[str]:
    """The items or relations. Other spaces than U+0020 part nothing in CHAT."""
    return _FIELD.findall(tier)


def read_arcs(gra: str, *, any_root_head: bool = False) -> list[tuple[int, str]]:
    """The head and label of each relation of a %gra that is one tree. The root's head is 0.

    Tiers of 2024 point their ROOT at the last word, which needs `any_root_head`.
    """
    relations = fields_of(gra)
    arcs, heads = [], [0]
    for index, relation in enumerate(relations, 1):
        own, head, label = (_known_relation if len(relation) < 50 else _read_relation)(relation)
        if own != index:
            raise MorpipeError(f"%gra has {relation} where index {index} is due")
        if label[-4:] == "ROOT":
            if not (any_root_head or head in (0, index)):
                raise MorpipeError(f"%gra has {relation}, but the head of a ROOT is 0")
            head = 0
        elif not 0 < head <= len(relations):
            raise MorpipeError(f"%gra has {relation}, whose head is no chunk")
        arcs.append((head, label))
        heads.append(head)
    if heads.count(0) != 2 or not heads[-1]:
        raise MorpipeError("%gra must have one ROOT, on a word")
    for _ in range(len(heads).bit_length()):  # each round looks twice as far up
        heads = itemgetter(*heads)(heads)
    if stuck := max(heads):
        raise MorpipeError(f"the heads of %gra lead in a circle through {relations[stuck - 1]}")
    return arcs


def _read_relation(relation: str) -> tuple[int, int, str]:
    if not (match := _RELATION.fullmatch(relation)):
        raise MorpipeError(f"%gra has {relation!r}, which is not index|head|LABEL")
    return int(match[1]), int(match[2]), match[3]


_known_relation = lru_cache(maxsize=1 << 13)(_read_relation)


def other_words_warning(words: list[str], mor: str, *, is_english: bool) -> str:
    """What to say of a %mor that aligns with the words, but was made for others; or nothing.

    *me went* is unlike *I go* and yet right. So beside most lemmas being unlike their words,
    one of them must be of a regular form.
    """
    pairs = [pair for pair in zip(words, fields_of(mor), strict=False) if pair[0][:1].isalpha()]
    unlike = [(word, item) for word, item in pairs if _is_unlike(word, item)]
    if 2 * len(unlike) > len(pairs):
        for word, item in unlike:
            if _is_regular(word, item, is_english):
                problem = f"%mor seems to be of other words: {word!r} has {item}"
                return f"{problem}; if the line was edited, delete its tiers and tag it again"
    return ""


def _is_unlike(word: str, item: str) -> bool:
    lemmas = _LEMMA.findall(item)
    return (
        bool(lemmas) and not item.startswith("L2|") and not any(_is_like(word, x) for x in lemmas)
    )


def _is_regular(word: str, item: str, is_english: bool) -> bool:
    """A singular noun is so in any language. Of other words we can only tell in English."""
    pos = item.partition("|")[0]
    if len(word) == 1 or _IRREGULAR.search(item):
        return False
    if pos in _NOUNS:
        return "-Plur" not in item or (is_english and word.endswith("s"))
    return is_english and (pos in _VERBS_AND_ADJECTIVES or item.endswith(("-PRESP", "-PASTP")))


def _is_like(word: str, lemma: str) -> bool:
    """By their first letters, or else their consonants, as *men* and *man* are."""
    if word.startswith(lemma):
        return True
    word, lemma = _letters(word), _letters(lemma)
    if not _ALPHABETS.fullmatch(f"{word} {lemma}"):  # 食べる may be the lemma of たべた
        return True
    return word[:2] == lemma[:2] or lemma[:3] in word or _consonants(word) == _consonants(lemma)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFKD", text.casefold()))).replace("y", "i")


def _consonants(text: str) -> str:
    return re.sub("[aeiouæœø]", "", text)[:2]
