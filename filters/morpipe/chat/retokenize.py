"""Rewriting a main tier's counted words as the tagger's words: `didn't` as `did n't`."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from morpipe.chat.chat_word import ChatWord, clean, read_word
from morpipe.chat.main_tier_tokens import TOKEN
from morpipe.chat.scanner import scan_in_full
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.stream.speech import UNINTELLIGIBLE
from morpipe.stream.tier_syntax import CLITIC_JOIN, fields_of

# Tiers with an entry for each word of the main tier, with or without an x before the name.
WORD_TIERS = frozenset({"wor", "pho", "mod", "sin", "mor", "gra", "umor", "ugra", "trn", "grt"})
_LONGEST_MARKED_WORD = 100


def retokenize(
    text: str, mor: str, words: list[str], ud: list[UdWord], *, ca: bool
) -> tuple[str, str]:
    """The new main tier, and a record's %mor with an item for each of its words."""
    *items, end = fields_of(mor) or [""]
    if len(items) != len(words):
        raise MorpipeError("%mor does not have an item for each of the record's words")
    forms: list[list[str]] = [[] for _ in items]
    for word in ud:
        if word.get("word", len(forms)) < len(forms):
            forms[word["word"]].append(word["form"])

    parts, new_items, done = [], [], 0
    for old, new in _runs(scan_in_full(text, ca=ca).written, words):
        pieces, chunks = list[str](), list[str]()
        for index in range(new.start, new.stop):
            cut = CLITIC_JOIN.split(items[index])
            whole = len(cut) == 1 or len(cut) != len(forms[index])
            pieces += [words[index]] if whole else forms[index]
            chunks += [items[index]] if whole else cut
        if written := _rewrite(text, old, pieces):
            parts += [text[done : old[0].start], written]
            done = old[-1].stop
            new_items += chunks
        elif len(old) == 1:
            new_items.append("~".join(items[new]))
        else:
            joined = " ".join(word.text for word in old)
            raise MorpipeError(f"the tagger joined {joined!r} across markup", "drop --resegment")
    return "".join(parts) + text[done:], " ".join([*new_items, end])


def _runs(old: Sequence[ChatWord], new: list[str]) -> Iterator[tuple[Sequence[ChatWord], slice]]:
    """The shortest runs of the transcript's words and the record's that spell the same."""
    texts = [word.text for word in old]
    if "".join(texts) == "".join(new):
        ends = {end: j for j, end in enumerate(accumulate(map(len, new), initial=0))}
        shared = enumerate(accumulate(map(len, texts), initial=0))
        seams = [(i, ends[end]) for i, end in shared if end in ends]
    elif len(old) == len(new):  # respelled, as by `normalize`
        seams = [(i, i) for i in range(len(old) + 1)]
    else:
        raise MorpipeError("the record's words are not those of the main tier")
    for (i, j), (next_i, next_j) in pairwise(seams):
        yield old[i:next_i], slice(j, next_j)


def _rewrite(text: str, old: Sequence[ChatWord], pieces: list[str]) -> str:
    """What to write for a run of words, or nothing if it stays as it is."""
    if len(old) == len(pieces) == 1 or not all(map(_can_stand_alone, pieces)):
        return ""
    written = text[old[0].start : old[-1].stop]
    if written.split() == [word.text for word in old]:
        cut = pieces
    else:
        cut = _cut_marked(written, pieces) if len(old) == 1 else []
    if not cut or (len(old) > 1 and old[-1].coded):
        return ""
    return f"<{' '.join(cut)}>" if old[-1].coded else " ".join(cut)


def _cut_marked(written: str, pieces: list[str]) -> list[str]:
    """`(th)a:t's` becomes `(th)a:t` and `'s`. `do(n't)` cannot be cut, nor can `it's@q`."""
    if len(written) > _LONGEST_MARKED_WORD or set(written) & set("@$↫"):
        return []
    cut = []
    for piece in pieces:
        stops = range(len(written), 0, -1)
        heads = (written[:stop] for stop in stops if clean(written[:stop]) == piece)
        if not (head := next(filter(_can_stand_alone, heads), "")):
            return []
        cut.append(head)
        written = written[len(head) :]
    return [] if written else cut


def _can_stand_alone(written: str) -> bool:
    token = TOKEN.fullmatch(written)
    if not token or token.lastgroup != "word" or set(written) & set("@$"):
        return False
    text = read_word(written, 0).text
    is_joined = written[0] in ":^~" or written[-1] in "^+~"
    return any(map(str.isalpha, text)) and text.lower() not in UNINTELLIGIBLE and not is_joined
