"""A generated sentence's words as written tokens: elided, fused, and with their clitics on."""

import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

from morpipe.languages.parts.tiers import tiers_of
from morpipe.ud.word import word_set
from tools.train.romance.words import Vocabulary
from tools.train.treebank import TreeToken, TreeWord

_VOWEL = re.compile("[aeiouàâéèêîôœ]|y$|yeux|h(?!ibou|éris|aut|op|ou)", re.IGNORECASE)
_IMPURE = re.compile("s[^aeiouè]|z|gn|ps")  # what takes *lo* and *gli*

_FRENCH_ELIDED = word_set("le la de je me te se ne que parce_que")
_FRENCH_BEFORE_VOWEL = {"ma": "mon", "ta": "ton", "sa": "son", "beau": "bel", "nouveau": "nouvel"}
_SPANISH_CLITICS = word_set("me te se nos os lo la los las le les")
_ITALIAN_CLITICS = word_set("mi ti si ci vi me te ce glie gli lo la li le ne")
# Those that are typed without their accent although they then spell another word.
_SPANISH_UNACCENTED = word_set(
    "cómo cuál cuándo cuánto cuántos dónde él está estás mamá más mí papá qué quién sé sí tenía tú"
)
_ITALIAN_SHORT = {"dare": "da", "dire": "di", "fare": "fa", "stare": "sta", "andare": "va"}
_ITALIAN_BEFORE_VOWEL = {
    **{"il": "l'", "la": "l'", "i": "gli", "una": "un'", "quel": "quell'", "quei": "quegli"},
    **{"quella": "quell'", "bello": "bell'"},
}
_ITALIAN_BEFORE_IMPURE = {"il": "lo", "i": "gli", "un": "uno", "quel": "quello", "quei": "quegli"}
_ITALIAN_BEFORE_IS = {"ci": "c'", "cosa": "cos'", "dove": "dov'", "come": "com'", "ne": "n'"}
_NUCLEUS = re.compile("(?:(?<=[qg])u(?=[eiéí]))?(?:[iu]?[aeoáéó][iu]?|[íú]|[iu]{1,2})")
_ACCENTED, _PLAIN = str.maketrans("aeiou", "áéíóú"), str.maketrans("áéíóú", "aeiou")


def spell(language: str, words: list[TreeWord], random: Random) -> list[TreeToken]:
    return {"french": _french, "spanish": _spanish, "italian": _italian}[language](words, random)


def host_spellings(language: str, form: str) -> set[str]:
    """How a verb form may be written before enclitics: `míra` in *míralo*, `far` in *farlo*."""
    if language == "spanish":
        return {_stressed(form, syllables) for syllables in (1, 2)}
    return {re.sub("r?re$", "r", form)} if language == "italian" else set()


def unaccented(form: str, vocabulary: Vocabulary) -> str | None:
    """A Spanish word as it is often typed, unless that is too likely to be another word."""
    plain = form.translate(_PLAIN)
    is_clear = form in _SPANISH_UNACCENTED or not vocabulary.readings(plain)
    return plain if plain != form and is_clear else None


def _french(words: list[TreeWord], random: Random) -> list[TreeToken]:
    for word, following in pairwise(words):
        if not _VOWEL.match(following.form) or following.upos in ("INTJ", "CCONJ"):
            continue
        is_spoken = word.form == "tu" and random.random() < 0.4
        is_clitic = word.form in _FRENCH_ELIDED and word.upos != "INTJ"
        if is_clitic or is_spoken or (word.form, following.form) == ("si", "il"):
            word.form = word.form[:-1] + "'"
        elif word.form == "ce":
            word.form = "cet" if word.upos == "DET" else "c'"
        elif word.deprel in ("det", "amod"):
            word.form = _FRENCH_BEFORE_VOWEL.get(word.form, word.form)
    if random.random() < 0.25:  # transcribers often leave hyphens out
        for word in words:
            word.form = word.form.removeprefix("-")
    tokens = _fused("fra", words)
    return joined(tokens, lambda left, right: left.form[-1] == "'" or right.form[0] == "-")


def _spanish(words: list[TreeWord], random: Random) -> list[TreeToken]:
    for word, following in pairwise(words):
        if following.form in ("agua", "hambre") and word.form in ("la", "una"):
            word.form = {"la": "el", "una": "un"}[word.form]
    tokens = joined(_fused("spa", words), _takes(_SPANISH_CLITICS))
    for token in tokens:
        host, *clitics = (word.form for word in token.words)
        if clitics and token.words[0].upos == "VERB" and random.random() < 0.9:
            token.respell(_stressed(host, len(clitics)), *clitics)
    return tokens


def _stressed(verb: str, added: int) -> str:
    """The verb with the accent that it needs when so many syllables follow it."""
    nuclei = list(_NUCLEUS.finditer(verb))
    if not nuclei or verb != verb.translate(_PLAIN):
        return verb
    from_end = 2 if verb[-1] in "aeiouns" and len(nuclei) > 1 else 1
    if from_end + added < 3:
        return verb
    nucleus = nuclei[-from_end]
    strong = re.search("[aeo]", nucleus[0])
    at = nucleus.start() + strong.start() if strong else nucleus.end() - 1
    return verb[:at] + verb[at].translate(_ACCENTED) + verb[at + 1 :]


def _italian(words: list[TreeWord], random: Random) -> list[TreeToken]:
    for word, following in pairwise(words):
        word.form = _italian_before(word, following)
    is_enclitic = _takes(_ITALIAN_CLITICS)
    tokens = joined(_fused("ita", words), lambda a, b: is_enclitic(a, b) or a.form == "glie")
    for token in tokens:
        host, *clitics = token.words
        if clitics and host.upos == "VERB":
            _attach_italian(token, host, [clitic.form for clitic in clitics])
        elif _short_order(host) and random.random() < 0.6:
            is_bare = host.lemma not in ("dare", "dire") and random.random() < 0.25
            token.respell(_short_order(host) + "'" * (not is_bare))  # da and di are prepositions
    if random.random() < 0.4:  # many transcribers write `c' è`
        return tokens
    return joined(tokens, lambda left, _: left.form[-1] == "'" and _is_elided(left.words[-1]))


def _is_elided(word: TreeWord) -> bool:
    return word.upos not in ("VERB", "INTJ") and word.form != "po'"


def _italian_before(word: TreeWord, following: TreeWord) -> str:
    form, start = word.form, following.form
    if word.deprel in ("det", "amod") and word.head is not None and following.upos != "PUNCT":
        if _VOWEL.match(start):
            return _ITALIAN_BEFORE_VOWEL.get(form, form)
        if _IMPURE.match(start):
            return _ITALIAN_BEFORE_IMPURE.get(form, form)
        return {"bello": "bel", "belli": "bei"}.get(form, form) if word.head is following else form
    if form == "ci" and following.lemma in ("avere", "entrare") and word.deprel == "expl":
        return "c'"
    if start in ("è", "era", "erano"):
        return _ITALIAN_BEFORE_IS.get(form, form)
    return "l'" if form in ("lo", "la") and following.lemma == "avere" else form


def _short_order(verb: TreeWord) -> str:
    """The *da* of *dammi* and *da' qua*."""
    is_singular_order = all(feature in verb.feats for feature in ("Mood=Imp", "Number=Sing"))
    return _ITALIAN_SHORT.get(verb.lemma, "") if is_singular_order else ""


def _attach_italian(token: TreeToken, host: TreeWord, clitics: list[str]) -> None:
    if short := _short_order(host):
        token.respell(short, *clitics)
        doubled = "" if clitics[0].startswith("gli") else clitics[0][0]
        token.form = short + doubled + "".join(clitics)
    elif "VerbForm=Inf" in host.feats:
        token.respell(*host_spellings("italian", host.form), *clitics)


def _takes(clitics: frozenset[str]) -> Callable[[TreeToken, TreeToken], bool]:
    def is_enclitic(left: TreeToken, right: TreeToken) -> bool:
        host, word = left.words[0], right.words[0]
        is_host = host.form == "ecco" or re.search("Mood=Imp|VerbForm=(Inf|Ger)", host.feats)
        return bool(is_host) and word.head is host and word.upos == "PRON" and word.form in clitics

    return is_enclitic


def _fused(code: str, words: list[TreeWord]) -> list[TreeToken]:
    """Each word as a token, but a preposition and its article as one where they fuse."""
    fusions = {(a.form, b.form): form for form, (a, b) in tiers_of(code).contractions.items()}
    tokens: list[TreeToken] = []
    for word in words:
        last = tokens[-1] if tokens else None
        if last and word.upos == "DET" and (form := fusions.get((last.form, word.form))):
            tokens[-1] = TreeToken(form, [*last.words, word])
        else:
            tokens.append(TreeToken(word.form, [word]))
    return tokens


def joined(
    tokens: list[TreeToken], belong: Callable[[TreeToken, TreeToken], bool]
) -> list[TreeToken]:
    done = tokens[:1]
    for token in tokens[1:]:
        if belong(last := done[-1], token):
            done[-1] = TreeToken(last.form + token.form, last.words + token.words, token.glued)
        else:
            done.append(token)
    return done
