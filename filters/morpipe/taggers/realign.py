"""`realign`: fit the words of a tagger that did its own tokenizing to the transcript's."""

from collections.abc import Iterator
from itertools import pairwise
from unicodedata import normalize

from morpipe.finishing.finish import finish_if_sound
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Record, Records, RecordStream, UdWord
from morpipe.stream.terminators import terminator_of
from morpipe.ud.alignment import check_ids, is_aligned, mwt_of, set_analysis
from morpipe.ud.conllu import ConlluToken, tokens_of
from morpipe.ud.record_loop import each_record
from morpipe.ud.tree import depths, renumbered, top_of
from morpipe.ud.word import APOSTROPHES, FUNCTION_WORDS, is_punctuation


def realign(records: Records) -> RecordStream:
    """Give each UD word its `word`, by character position. Aligned words stay as they are.

    A contraction stays several UD words. Any other split, as in `ice - cream`, is closed.
    If the characters differ, or a token spans two words, the record gets `error`.
    """
    return each_record(records, _realign)


def characters(text: str) -> str:
    """What must be the same in a word and its tokens: taggers drop spaces and compose accents."""
    return normalize("NFD", "".join(text.split()))


def _realign(record: Record) -> None:
    if not is_aligned(record):
        _align(record)
    if not record.get("final"):
        finish_if_sound(record)


def _align(record: Record) -> None:
    if "words" not in record or not record.get("ud"):
        missing = "ud" if "words" in record else "words"
        raise MorpipeError(f"the record has no `{missing}`", "put conllu2ud --records first")
    check_ids(record["ud"])
    ud = [_unaligned(word) for word in record["ud"]]
    tokens = iter(tokens_of(ud, record.get("mwt", [])))
    runs: list[list[UdWord]] = []
    for index, word in enumerate(record["words"]):
        for run in _runs(_take(word, tokens)):
            for member in run:
                member["word"] = index
            runs.append(run)
    if ending := _terminator(list(tokens), record.get("end", ".")):
        runs.append(ending)
    ud = _merged(runs, ud)
    set_analysis(record, ud, mwt_of(ud, record["words"]))


def _unaligned(word: UdWord) -> UdWord:
    word = word.copy()
    word.pop("word", None)
    word.pop("end", None)
    return word


def _take(word: str, tokens: Iterator[ConlluToken]) -> list[ConlluToken]:
    """The next tokens, which must spell the word.

    They are compared once joined, since normalizing may reorder marks across a cut.
    """
    wanted, length, taken = characters(word), 0, []
    for token in tokens:
        taken.append(token)
        if (length := length + len(characters(token.form))) >= len(wanted):
            break
    forms = " ".join(token.form for token in taken)
    spelled = characters(forms)
    if taken and spelled == wanted:
        return taken
    if wanted.startswith(spelled):
        raise MorpipeError(f"the tokens end before the end of the word {word!r}")
    if spelled.startswith(wanted):
        raise MorpipeError(f"the token {taken[-1].form!r} runs past the word {word!r}")
    raise MorpipeError(f"the token {forms!r} does not spell the word {word!r}")


def _terminator(tokens: list[ConlluToken], end: str) -> list[UdWord]:
    text = "".join("".join(token.form for token in tokens).split())
    if text not in ("", end) and not terminator_of(text):
        raise MorpipeError(f"the token {tokens[0].form!r} comes after the last word")
    return [word | {"end": True} for token in tokens for word in token.words]


def _runs(tokens: list[ConlluToken]) -> list[list[UdWord]]:
    """The UD words of one word, in runs that are each to become one."""
    runs = [[word] for word in tokens[0].words]
    for left, right in pairwise(tokens):
        first, *rest = right.words
        if _is_contraction(left.words[-1], first):
            runs.append([first])
        else:
            runs[-1].append(first)
        runs += ([word] for word in rest)
    return runs


def _is_contraction(left: UdWord, right: UdWord) -> bool:
    """Whether a cut parts two words (`do n't`, `l' eau`, `gon na`, `dis -moi`) or breaks one."""
    before, after = left["form"].lower(), right["form"].lower()
    if after in APOSTROPHES:
        return right.get("upos") == "PART"  # the twins'
    if is_punctuation(before) or is_punctuation(after) or before.rstrip("'’") == "o":
        return False
    if before.endswith(APOSTROPHES) or after.startswith(APOSTROPHES) or after in ("n't", "n’t"):
        return True
    if before.endswith(("-", "_")) or after.startswith(("-", "_")):
        return right.get("upos") == "PRON"
    return not FUNCTION_WORDS.isdisjoint((left.get("upos"), right.get("upos")))


def _merged(runs: list[list[UdWord]], ud: list[UdWord]) -> list[UdWord]:
    """One word for each run, in the place in the tree of its top word."""
    if len(runs) == len(ud):
        return [word for (word,) in runs]
    if any(not 0 <= word.get("head", 0) <= len(ud) for word in ud):
        raise MorpipeError("a head in `ud` is no word's id")
    depth = depths([word | {"head": word.get("head", 0)} for word in ud])
    words = []
    merged: dict[int, int] = {}
    for run in runs:
        top = top_of(run, depth)
        merged |= {word["id"]: top["id"] for word in run if word is not top}
        words.append(_as_one(run, top, depth) if len(run) > 1 else top)
    return renumbered(words, merged)[0]


def _as_one(run: list[UdWord], top: UdWord, depth: list[int]) -> UdWord:
    """`ice-creams` has the tags of `creams`, and the lemma `ice-cream`."""
    head = top_of([word for word in run if not is_punctuation(word["form"])] or run, depth)
    lemmas = (word.get("lemma", word["form"]) if word is head else word["form"] for word in run)
    one = head | {"id": top["id"], "form": "".join(word["form"] for word in run)}
    one["lemma"] = "".join(lemmas)
    one.pop("misc", None)  # such as SpaceAfter=No, which was about the piece
    if "head" in top:
        one |= {"head": top["head"], "deprel": top.get("deprel", "dep")}
    return one
