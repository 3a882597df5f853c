"""The last word on a tagger's analysis: the transcriber's marks, then the language's rules."""

from contextlib import suppress
from typing import cast

from morpipe.finishing.recutting import PUNCTUATION, needs_recut, recut
from morpipe.languages.parts.finishing import Analysis, finishing_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import FROM_MOR, MOR_MARKS, MOR_POS, NO_SPACE_AFTER, is_chosen
from morpipe.stream.records import Record, UdWord
from morpipe.ud.alignment import is_aligned, mwt_of, set_analysis, spaceless_words, tokens_by_word
from morpipe.ud.parses import Parses
from morpipe.ud.tree import has_sound_relation, repaired_tree
from morpipe.ud.word import UPOS, format_feats, parse_feats, valid_feats, word_cache


def finish(record: Record) -> None:
    """Make the aligned `ud` of a record `final`, or raise if it cannot be made a tree.

    The record gets a new list, and no word of the old one is changed.
    """
    words = repaired_tree(record["ud"])
    end = words.pop() if words[-1].get("end") else None
    lang, tagged = record.get("lang", ""), words
    rules = finishing_of(lang)
    if needs_recut(record, words, rules):
        words = recut(record, words, rules)
    is_recut = words is not tagged
    if rules.repair and (repaired := rules.repair(words)) is not words:
        changed = (old for old, new in zip(words, repaired, strict=True) if old != new)
        words = words if any(map(is_chosen, changed)) else repaired
    if end and words is not tagged:
        root = next(word["id"] for word in words if not word["head"])
        end = end | {"id": len(words) + 1, "head": root}
    _adjust(words, lang)
    if end:
        words.append(end)
    if is_recut:
        _set_recut(record, words)
    else:
        record["ud"] = words
    record["final"] = True


def finish_shut(parses: Parses, lang: str) -> None:
    """`finish` for the shut utterances, which must have no special forms, switches or hints.

    Those that need more than the rules for single words are opened, and are left unfinished.
    """
    rules = finishing_of(lang)

    def needs_context(word: UdWord) -> bool:
        is_suspect = rules.recut or (rules.repair and rules.is_suspect(word))
        return bool(is_suspect) or not has_sound_relation(word)

    for at in parses.shut_with(needs_context):
        parses.open(at)
    _adjust(parses.distinct, lang)


def finish_if_sound(record: Record) -> None:
    """For another program's analysis. What is wrong with it is told by the stage that needs it."""
    if record.get("words") and is_aligned(record):
        with suppress(MorpipeError):
            finish(record)


def _set_recut(record: Record, words: list[UdWord]) -> None:
    """The note that no space follows a token stays with it, however it is cut now."""
    spaceless = spaceless_words(record)
    set_analysis(record, ud := list(map(_without_blanks, words)), mwt_of(ud, record["words"]))
    if spaceless:
        for word in ud:
            NO_SPACE_AFTER.drop(word)
        for index, token in tokens_by_word(record).items():
            NO_SPACE_AFTER.put(token, index in spaceless)


def _adjust(words: list[UdWord], lang: str) -> None:
    for at, word in enumerate(words):
        is_a_persons = False
        if "misc" in word:
            if FROM_MOR.of(word) or (word.get("upos") == "X" and MOR_POS.of(word)):
                continue  # it is spelled as it stands
            is_a_persons = is_chosen(word)
        if new := _adjusted(
            word.get("lang", lang),
            word["form"],
            word.get("lemma", ""),
            word.get("upos", ""),
            word.get("feats", ""),
            is_a_persons,
        ):
            changed = word | {"lemma": new.lemma, "upos": new.upos}
            changed["feats"] = format_feats(new.feats)
            if new.marks:
                MOR_MARKS.put(changed, "-".join(new.marks))
            words[at] = _without_blanks(changed)


@word_cache
def _adjusted(
    lang: str, form: str, lemma: str, upos: str, feats: str, is_a_persons: bool
) -> Analysis | None:
    """The word with valid tags and after its language's rule, if that is any change."""
    tag = upos.upper() if upos.upper() in UPOS else "X"
    word = Analysis(form, lemma, tag, dict(_valid(feats)))
    if form in PUNCTUATION:  # the main tier tells these, whatever the tagger said
        word = word if tag == "PUNCT" else Analysis(form, form, "PUNCT", {})
    elif adjust := finishing_of(lang).adjust:
        new = adjust(word)
        undoes = is_a_persons and (new.lemma, new.upos) != (word.lemma, word.upos)
        word = word if undoes else new
    is_same = (word.lemma, word.upos, format_feats(word.feats)) == (lemma, upos, feats)
    return None if is_same and not word.marks else word


@word_cache
def _valid(feats: str) -> dict[str, str]:
    return valid_feats(parse_feats(feats))


def _without_blanks(word: UdWord) -> UdWord:
    return cast(UdWord, {key: value for key, value in word.items() if value != "" or key == "form"})
