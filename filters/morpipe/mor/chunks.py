"""From a tagger's words to the words that the tiers describe, one for each chunk.

They differ where the transcriber's marks or a language's rules overrule the tagger.
"""

from typing import NamedTuple

from morpipe.mor.chunk_spelling import (
    FROM_MOR,
    OWN_MODEL,
    PUNCTUATION,
    SPECIAL_FORMS,
    SWITCHED,
    spell_words,
)
from morpipe.mor.language import Language, TaggedWord, language_of
from morpipe.mor.lemmas import legal_feature
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Mark, Record, UdWord
from morpipe.ud.alignment import by_word, check_aligned
from morpipe.ud.hints import hinted_upos
from morpipe.ud.tree import depths, renumbered, repaired_tree, top_of
from morpipe.ud.word import FIXED

_MARKS = frozenset(PUNCTUATION)


class Chunk(NamedTuple):
    """A chunk of %mor. The `id`, `head` and `deprel` of its word are those of %gra."""

    text: str
    word: UdWord
    sources: list[int]  # the ids of the words of `ud` that it stands for: nearly always one


def chunks_of(record: Record) -> list[Chunk]:
    """The chunks that `ud2mor` writes for a record, without the terminator."""
    words, ids = chunk_words(record)
    texts = spell_chunks(record, words)
    chunks = [Chunk(text, word, []) for text, word in zip(texts, words, strict=True)]
    for source in record["ud"] if words else ():
        if "word" in source:
            chunks[ids.get(source["id"], source["id"]) - 1].sources.append(source["id"])
    return chunks


def spell_chunks(record: Record, words: list[UdWord]) -> list[str]:
    """Commas and the two markers are spelled by the main tier, whatever the tagger said."""
    chunks, surface = spell_words(words, record.get("lang", "")), record["words"]
    if _MARKS.isdisjoint(surface):
        return chunks
    pairs = zip(words, chunks, strict=True)
    return [PUNCTUATION.get(surface[word["word"]], chunk) for word, chunk in pairs]


def chunk_words(record: Record) -> tuple[list[UdWord], dict[int, int]]:
    """A sound tree without the terminator; and, if ids changed, the new id for each old one."""
    if record.get("words") == []:
        return [], {}
    check_aligned(record)
    words = repaired_tree(record["ud"])
    if words[-1].get("end"):
        words.pop()
    language = language_of(record.get("lang", ""))
    ids: dict[int, int] = {}
    if "marks" in record or language.recut or _splits_punctuation(words, record["words"]):
        words, ids = _recut(record, words, language)
    if language.repair and (repaired := language.repair(words)) is not words:
        changed = (old for old, new in zip(words, repaired, strict=True) if old != new)
        words = words if any(map(_is_a_persons, changed)) else repaired
    return words, ids


def _is_a_persons(word: UdWord) -> bool:
    """Whether a person may have chosen this analysis, which no rule then overrules."""
    misc = word.get("misc", "")
    return FROM_MOR in misc or FIXED in misc


def _splits_punctuation(words: list[UdWord], surface: list[str]) -> bool:
    if len(words) == len(surface) or _MARKS.isdisjoint(surface):
        return False
    return any(len(group) > 1 and surface[group[0]["word"]] in _MARKS for group in by_word(words))


def _recut(
    record: Record, words: list[UdWord], language: Language
) -> tuple[list[UdWord], dict[int, int]]:
    marks = _marks_by_word(record)
    groups = by_word(words)
    depth: list[int] = []
    merged: dict[int, int] = {}
    changed, unparsed = False, 0
    for index, (form, group) in enumerate(zip(record["words"], groups, strict=True)):
        mark = marks.get(index)
        rules = language_of(group[0]["lang"]) if "lang" in group[0] else language
        if not (mark or rules.recut or (len(group) > 1 and form in PUNCTUATION)):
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
        return words, {}
    words, ids = renumbered((word for group in groups for word in group), merged)
    if unparsed and unparsed == sum(form not in PUNCTUATION for form in record["words"]):
        _flatten(words, record["words"])
    return words, ids


def _marks_by_word(record: Record) -> dict[int, Mark]:
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    if marks and max(marks) >= len(record["words"]):
        raise MorpipeError(f"`marks` names word {max(marks)}, which `words` does not have")
    return marks


def _special_form(token: TaggedWord, mark: Mark | None) -> list[UdWord] | None:
    """The one word for `moo@o` or `pato@s`, of which the tagger knows nothing."""
    misc = token.top.get("misc", "")
    if not mark or FROM_MOR in misc:
        return None
    if "langs" in mark and not ("lang" in token.top and OWN_MODEL in misc):
        return [token.whole(upos="X")[0] | {"misc": f"MorPos={SWITCHED}"}]
    if "form" not in mark:
        return None
    value = "Plur" if mark["form"] == "ls" else legal_feature(mark.get("label", ""))
    word = token.whole(upos=hinted_upos(mark.get("hint", "")) or "X")[0]
    word["misc"] = f"MorPos={SPECIAL_FORMS.get(mark['form'], 'unk')}|MorMarks={value}"
    word["deprel"] = "dep" if word["head"] else "root"
    return [word]


def _ordinary(token: TaggedWord, language: Language) -> list[UdWord] | None:
    if token.form in PUNCTUATION:
        return token.whole() if len(token.words) > 1 else None
    if language.recut and not any(map(_is_a_persons, token.words)):
        return language.recut(token)
    return None


def _hinted(token: TaggedWord, new: list[UdWord] | None, mark: Mark | None) -> list[UdWord] | None:
    """Give the hint of `fly$n` to the token's top word."""
    upos = hinted_upos(mark.get("hint", "")) if mark else None
    if not upos or FROM_MOR in token.top.get("misc", ""):
        return new
    words = [word.copy() for word in new or token.words]
    for word in words:
        if word["id"] == token.top["id"]:
            word |= {"upos": upos, "misc": FIXED}  # so that no rule undoes it
    return words


def _flatten(words: list[UdWord], surface: list[str]) -> None:
    """Hang every word from the first, where the parser had no real word to go by."""
    root = next(word for word in words if surface[word["word"]] not in PUNCTUATION)
    for word in words:
        word["head"] = root["id"]
        word["deprel"] = "punct" if surface[word["word"]] in PUNCTUATION else "dep"
    root["head"], root["deprel"] = 0, "root"
