"""Italian: words that only end like a clitic, imperatives that do have one, and elisions."""

import re

from morpipe.languages.parts.finishing import Finishing, FunctionWord, TaggedWord, fusions
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set

# How an article is spelled on a preposition; then alone, with its gender and number.
_ARTICLES = {
    "l": "il il Masc Sing",
    "llo": "lo il Masc Sing",
    "lla": "la il Fem Sing",
    "ll'": "l' il _ Sing",
    "i": "i il Masc Plur",
    "gli": "gli il Masc Plur",
    "lle": "le il Fem Plur",
}
_PREPOSITIONS = {"a": "a", "da": "da", "de": "di", "ne": "in", "su": "su"}
CONTRACTIONS = fusions(
    "\n".join(
        f"{start}{ending} {preposition} {article}"
        for start, preposition in _PREPOSITIONS.items()
        for ending, article in _ARTICLES.items()
    )
    + "\ncol con il il Masc Sing\ncoi con i il Masc Plur"
)

# Everyday words that are cut into an invented verb and a pronoun, by their tags.
_NOT_VERBS = {
    ("NOUN", "Gender=Masc|Number=Sing"): word_set(
        """angolo aquilone bastone bottone cammello cancello cappello capello castello cavallo
        cavolo cielo coccodrillo coltello cucciolo fratello gallo giocattolo leone limone martello
        ombrello pallone pennarello pennello sapone secchiello tavolo uccello"""
    ),
    ("NOUN", "Gender=Fem|Number=Sing"): word_set(
        """bambola canzone caramella ciambella coccinella colazione farfalla favola fragola nuvola
        padella palla pentola scatola scuola sorella spazzola stella tavola"""
    ),
    ("ADJ", "Gender=Masc|Number=Sing"): word_set("bello giallo piccolo"),
    ("ADJ", "Gender=Fem|Number=Sing"): word_set("bella gialla piccola"),
}

_IMPERATIVES = {
    **{"aiuta": "aiutare", "apri": "aprire", "chiudi": "chiudere", "guarda": "guardare"},
    **{"lascia": "lasciare", "leggi": "leggere", "mangia": "mangiare", "metti": "mettere"},
    **{"prendi": "prendere", "tieni": "tenere", "togli": "togliere"},
    **{"da": "dare", "di": "dire", "fa": "fare"},
}
_ME = "Number=Sing|Person=1|PronType=Prs"
# Verbs of one syllable double the consonant. Only *mi* is safe after them: *dalla* is *da la*.
_IMPERATIVE = re.compile(
    f"(?:({'|'.join(verb for verb in _IMPERATIVES if len(verb) > 2)})|(da|di|fa)m(?=m))"
    "(mi$|me(?=l))?(l[oaie])?"
)
_ELIDED = {
    piece.form: piece
    for piece in (
        FunctionWord("l'", "il", "DET", "det", "Definite=Def|Number=Sing|PronType=Art"),
        FunctionWord(
            "un'", "uno", "DET", "det", "Definite=Ind|Gender=Fem|Number=Sing|PronType=Art"
        ),
        FunctionWord("quest'", "questo", "DET", "det", "Number=Sing|PronType=Dem"),
        FunctionWord("quell'", "quello", "DET", "det", "Number=Sing|PronType=Dem"),
        FunctionWord("c'", "ci", "PRON", "expl", "Person=3|PronType=Prs"),
        FunctionWord("cos'", "cosa", "PRON", "obj", "Number=Sing|Person=3|PronType=Int"),
        FunctionWord("d'", "di", "ADP", "case"),
        FunctionWord("dov'", "dove", "ADV", "advmod"),
        FunctionWord("com'", "come", "ADV", "advmod"),
    )
}


def _recut(token: TaggedWord) -> list[UdWord] | None:
    form = token.form.lower().replace("’", "'")
    if len(token.words) > 1 and (whole := _falsely_split(token, form)):
        return whole
    if len(token.words) == 1 and (pieces := _elision(form, token.top)):
        return token.unelided(form.index("'") + 1, pieces)
    return _imperative(token, form) or token.unfused(CONTRACTIONS)


def _falsely_split(token: TaggedWord, form: str) -> list[UdWord] | None:
    if form == "dai" and token.top["deprel"] not in ("case", "det"):  # no noun follows: come on!
        return token.whole(form, "INTJ")
    if form in ("il", "lo", "la", "le", "gli"):
        return token.whole("il" if token.top.get("upos") == "DET" else form)
    for (upos, feats), forms in _NOT_VERBS.items():
        if form in forms:
            return token.whole(form[:-1] + "o" if upos == "ADJ" else form, upos, feats)
    return None


def _elision(form: str, host: UdWord) -> list[FunctionWord]:
    start, _, rest = form.partition("'")
    if not rest[:1].isalpha():
        return []
    if start == "l" and host.get("upos") in ("VERB", "AUX"):
        return [_object("l'")]
    piece = _ELIDED.get(f"{start}'")
    return [piece] if piece else list(CONTRACTIONS.get(f"{start}'", ()))


def _imperative(token: TaggedWord, form: str) -> list[UdWord] | None:
    match = _IMPERATIVE.fullmatch(form)
    if not match or not (match[3] or match[4]):
        return None
    verb, me, it = match[1] or match[2], match[3], match[4]
    if len(token.words) > 1 and token.words[0].get("lemma") == _IMPERATIVES[verb]:
        return None
    feats = "Mood=Imp|Number=Sing|Person=2|Tense=Pres|VerbForm=Fin"
    host = token.whole(_IMPERATIVES[verb], "VERB", feats)[0] | {"form": token.form[: len(verb)]}
    clitics = [FunctionWord(me, "mi", "PRON", "iobj", _ME)] if me else []
    return token.cut(host, after=[*clitics, _object(it)] if it else clitics)


def _object(form: str) -> FunctionWord:
    number = "Plur" if form in ("li", "le") else "Sing"
    return FunctionWord(form, "lo", "PRON", "obj", f"Number={number}|Person=3|PronType=Prs")


FINISHING = Finishing(recut=_recut)
