"""Where the transcriber's marks or a language's rules cut a word otherwise than the tagger."""

import re

from morpipe.languages.parts.finishing import Finishing, TaggedWord, finishing_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import (
    CONFIDENCE,
    FIXED,
    FROM_MOR,
    MOR_MARKS,
    MOR_POS,
    SWITCHED,
    is_chosen,
)
from morpipe.stream.records import Mark, Record, UdWord
from morpipe.ud.alignment import by_word
from morpipe.ud.hints import hinted_upos
from morpipe.ud.tree import depths, renumbered, top_of

OTHER_LANGUAGE = "L2"
PUNCTUATION = {",": "cm|cm", "„": "end|end", "‡": "beg|beg"}
# The part of speech in %mor for each of CHAT's special forms.
SPECIAL_FORMS = {
    **{"b": "bab", "c": "chi", "f": "fam", "n": "neo", "p": "phon", "wp": "wplay", "t": "test"},
    **{"d": "dia", "o": "on", "i": "co", "fp": "co", "si": "sing", "u": "uni", "q": "meta"},
    **{"l": "n:let", "k": "n:let", "ls": "n:let", "sl": "sign", "sas": "sas"},
    **{"g": "unk", "x": "unk", "z": "unk"},
}


def needs_recut(record: Record, words: list[UdWord], language: Finishing) -> bool:
    """A quick test, which most utterances fail if their language has no rule."""
    if language.recut or "marks" in record:
        return True
    surface = record["words"]
    if PUNCTUATION.keys().isdisjoint(surface):
        return False
    tagged = [word["form"] for word in words if surface[word["word"]] in PUNCTUATION]
    return tagged != [form for form in surface if form in PUNCTUATION]


def recut(record: Record, words: list[UdWord], language: Finishing) -> list[UdWord]:
    """The words of a sound tree without its terminator, numbered anew if any is cut or merged."""
    marks = _marks_by_word(record)
    groups = by_word(words)
    depth: list[int] = []
    merged: dict[int, int] = {}
    changed, unparsed = False, 0
    for index, (form, group) in enumerate(zip(record["words"], groups, strict=True)):
        mark = marks.get(index)
        rules = finishing_of(group[0]["lang"]) if "lang" in group[0] else language
        if not (mark or rules.recut or form in PUNCTUATION):
            continue
        if len(group) > 1:
            depth = depth or depths(words)
        token = TaggedWord(form, group, top_of(group, depth) if len(group) > 1 else group[0])
        if special := _special_form(token, mark):
            unparsed += 1
        if new := special or _hinted(token, _ordinary(token, rules), mark):
            kept = {word["id"] for word in new}
            merged |= {word["id"]: token.top["id"] for word in group if word["id"] not in kept}
            groups[index], changed = new, True
    if not changed:
        return words
    words = renumbered((word for group in groups for word in group), merged)[0]
    if unparsed and unparsed == sum(form not in PUNCTUATION for form in record["words"]):
        _flatten(words, record["words"])
    return words


def _marks_by_word(record: Record) -> dict[int, Mark]:
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    if marks and max(marks) >= len(record["words"]):
        raise MorpipeError(f"`marks` names word {max(marks)}, which `words` does not have")
    return marks


def _special_form(token: TaggedWord, mark: Mark | None) -> list[UdWord] | None:
    """The one word for `moo@o` or `pato@s`, of which the tagger knows nothing."""
    if not mark or FROM_MOR.of(token.top):
        return None
    if "langs" in mark and not ("lang" in token.top and SWITCHED.of(token.top)):
        return [_unanalysed(token, "X", OTHER_LANGUAGE)]
    if "form" not in mark:
        return None
    upos = hinted_upos(mark.get("hint", "")) or "X"
    word = _unanalysed(token, upos, SPECIAL_FORMS.get(mark["form"], "unk"))
    label = re.sub("[-|]", "", mark.get("label", ""))  # which would part it in `misc`
    MOR_MARKS.put(word, "Plur" if mark["form"] == "ls" else label)
    word["deprel"] = "dep" if word["head"] else "root"
    return [word]


def _unanalysed(token: TaggedWord, upos: str, pos: str) -> UdWord:
    """The tagger's notes go with its tags: its confidence was not in these."""
    [word] = token.whole(upos=upos)
    word.pop("misc", None)
    MOR_POS.put(word, pos)
    return word


def _ordinary(token: TaggedWord, language: Finishing) -> list[UdWord] | None:
    if token.form in PUNCTUATION:
        return token.whole() if token.words[1:] or token.top["form"] != token.form else None
    if language.recut and not any(map(is_chosen, token.words)):
        return language.recut(token)
    return None


def _hinted(token: TaggedWord, new: list[UdWord] | None, mark: Mark | None) -> list[UdWord] | None:
    """Give the hint of `fly$n` to the token's top word."""
    upos = hinted_upos(mark.get("hint", "")) if mark else None
    if not upos or FROM_MOR.of(token.top):
        return new
    words = [word.copy() for word in new or token.words]
    for word in words:
        if word["id"] == token.top["id"]:
            word["upos"] = upos
            CONFIDENCE.drop(word)
            FIXED.put(word, True)  # so that no rule undoes it
    return words


def _flatten(words: list[UdWord], surface: list[str]) -> None:
    """Hang every word from the first, where the parser had no real word to go by."""
    root = next(word for word in words if surface[word["word"]] not in PUNCTUATION)
    for word in words:
        word["head"] = root["id"]
        word["deprel"] = "punct" if surface[word["word"]] in PUNCTUATION else "dep"
    root["head"], root["deprel"] = 0, "root"
