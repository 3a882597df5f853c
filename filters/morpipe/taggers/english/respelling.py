"""Reduced forms and odd apostrophes, as the standard words that a tagger knows best."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from morpipe.languages.lexicon import FormLexicon
from morpipe.taggers.english.inflection import BARE, ING
from morpipe.ud.word import word_set


class Respelling(NamedTuple):
    tokens: tuple[str, ...]  # what the tagger is shown: `give`, `me`
    forms: tuple[str, ...]  # of the words that it should make of them: `gim`, `me`


def _table(rows: str) -> dict[str, Respelling]:
    """From rows such as `going to: gon|na gun|na`, with a semicolon or a line between."""
    table = {}
    for row in filter(str.strip, re.split("[;\n]", rows)):
        standard, spellings = row.split(":")
        for spelling in spellings.split():
            pieces = tuple(spelling.split("|"))
            table["".join(pieces)] = Respelling(tuple(standard.split()), pieces)
    return table


REDUCED = _table(
    """going to: gon|na gun|na gon|ta goin|ta; want to: wan|na wan|ta; wants to: wants|ta wans|ta
    got to: got|ta; have to: haf|ta hav|ta have|ta; has to: has|ta; had to: had|ta
    need to: need|ta; needs to: needs|ta; ought to: ought|a; used to: use|ta used|ta us|ta
    supposed to: spos|ta spose|ta s'pos|ta suppos|ta suppose|ta supposed|ta; like to: like|ta
    trying to: try|na tryin|a; fixing to: fin|na; about to: bout|a bout|ta
    could have: could|a; would have: would|a; should have: should|a; must have: must|a
    might have: might|a; couldn't have: could|n|a; wouldn't have: would|n|a
    shouldn't have: should|n|a; I'm going to: i|'m|m|a i|m|m|a i|'|m|a
    kind of: kind|a; sort of: sort|a; how about: how|'bout how|bout; some more: s'|more
    is okay: s'|okay 's|okay; never: ne'er; over: o'er; goodnight: g'night; goodbye: g'bye
    give me: gim|me gi|mmie; let me: lem|me; let go: leg|go; look it: look|it
    come on: c'm|on cm|on c'm|awn com'|on; come here: c'm|ere cm|ere c'm|here com'|ere
    don't know: du|n|no do|n|no do|n'|know; I don't know: i|du|n|no; thank you: thank|you
    got you: got|cha got|chu; get you: get|cha; bet you: bet|cha; let you: let|cha
    what you: what|cha wha|cha wat|cha what|chu; what do you: wha|dda|ya wha|dd|ya what|d'|ya
    what do: wha|dda; did you: did|ja did|ya di|dja; would you: would|ja would|ya
    could you: could|ja could|ya; will you: will|ya; see you: see|ya; do you: d'|you d'|ya d|ya
    don't you: do|n|cha do|nt|cha do|n't|cha; can't you: ca|n|cha ca|nt|cha
    won't you: wo|n|cha wo|nt|cha; aren't you: are|n|cha are|nt|cha; ain't you: ai|n|cha ai|nt|cha
    didn't you: did|n|cha did|nt|cha; isn't it: in|n|it i|nt|it; doesn't it: du|n|nit
    wasn't it: wa|n|nit wu|n|nit; it is: 't|is t|is; it was: 't|was t|was; it isn't: 't|is|n't
    you know: y'|know ya|know; you see: y'|see; you all: y'|all y|all ya|'ll
    out of: out|ta out|a; off of: off|a; lot of: lot|ta; lots of: lots|a lots|ta
    a lot: a|lot; couple of: coupl|a; bunch of: bunch|a; full of: full|a; because of: cos|a
    what's: wa|ss wha|ss; that's: tha|ss; what's up: wa|ss|up wha|ss|up; what's that: wa|ss|at
    because: cos coz cuz cus 'cos 'coz 'cuz 'cause becos becuz; until: til 'til 'till
    them: em 'em; him: 'im; her: 'er; he: 'e; you: ya yuh y' youse; your: yer; and: an' 'n 'n' n'
    of: o'; about: 'bout; around: 'round; before: 'fore; another: 'nother nother; except: 'cept
    unless: 'less; enough: 'nuff nuff; remember: 'member; excuse: 'scuse scuse; okay: 'kay m'kay
    suppose: s'pose spose; supposed: s'posed sposed; probably: prob'ly probly prolly
    old: ol'; little: li'l lil lil' ickle; just: jus' jus; something: sumpin sump'n somefing
    nothing: nuffin nuthin nuffing; through: thru; though: tho tho'; with: wi' wif wiv"""
)
# In prose these are names and other languages' words.
CHILDISH = _table(
    """that: dat; this: dis; there: dere; them: dem; these: dese; they: dey; the: de
    that's: dat|'s dat|s; there's: dere|'s dere|s; they're: dey|'re"""
)
_IN_CONTEXT = _table(
    """it's: it|s; let's: let|s; I'll: i|ll; I'd: i|d; because: cause; and: an
    want a: wan|na; got a: got|ta"""
)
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
    host.lower() + clitic.replace("'", ""): Respelling(
        (host + clitic,), (host, clitic.replace("'", ""))
    )
    for clitic, hosts in _HOSTS.items()
    for host in hosts.split()
}
_OF_I = {"Ill": Respelling(("I'll",), ("I", "ll")), "Id": Respelling(("I'd",), ("I", "d"))}
_SUBJECTS = word_set("i you he she it we they there that this")
_DETERMINERS = word_set("a an the this that these those what which some any no every my your his")
_AFTER_NO_ARTICLE = word_set("he she we they you there then the that this my your his her me him")
_NO_NOUNS = word_set("a an mine here there so like in out up down not okay all me time on off")
_OPENERS = word_set(", and but now oh ok okay on right so then well yeah yes no")


def respelling(token: str, lexicon: FormLexicon) -> Respelling | None:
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
        return Respelling((plain[:-1] + "'s",), (plain[:-1], "s"))
    if not (plain.istitle() and plain.isalpha()) and (restored := _restored(folded, lexicon)):
        return Respelling((restored,), _pieces(restored, plain))
    return Respelling((plain,), _pieces(plain, plain)) if plain != token else None


def respelling_in_context(words: Sequence[str], at: int, lexicon: FormLexicon) -> Respelling | None:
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


def in_letters_of(token: str, listed: Respelling) -> Respelling:
    """With the token's own capitals."""
    letters = iter(token)
    forms = tuple("".join(next(letters, "") for _ in form) for form in listed.forms)
    return listed._replace(forms=forms)


def _stacked(host: str, clitic: str, lexicon: FormLexicon) -> Respelling | None:
    """*shouldn't've* is *shouldn't have*."""
    full = {"'ve": "have", "n't": "not", "'ll": "will"}.get(clitic.lower())
    if not full or host.count("'") > 2:
        return None
    inner = respelling(host, lexicon) or Respelling((host,), _pieces(host, host))
    return Respelling((*inner.tokens, full), (*inner.forms, clitic))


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
