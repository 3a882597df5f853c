"""`ud2conllu`: records as sentences that UD's validator accepts."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import fail
from morpipe.stream.records import Mwt, Record, Records, UdWord, is_settled
from morpipe.ud.alignment import aligned_groups, mwt_of
from morpipe.ud.conllu import Sentence, format_sentence, tokens_of
from morpipe.ud.tree import repaired_tree
from morpipe.ud.word import UPOS, format_feats, parse_feats, plain_terminator

COMMENTS = ("file", "line", "utt", "speaker", "lang")

_NO_SPACE = "SpaceAfter=No"
_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?")
_VALUE = re.compile("[A-Z0-9][A-Za-z0-9]*")


def ud2conllu(records: Records) -> Iterator[str]:
    """The text of a sentence for each record that has words and is neither skipped nor failed.

    A record without `ud` gives its words and terminator with empty columns, for a tagger to fill.
    """
    for number, record in enumerate(records, 1):
        if is_settled(record) or record.get("words") == []:
            continue
        try:
            text = format_sentence(_sentence(record, number))
        except MorpipeError as error:
            fail(record, error.reason)
        else:
            yield normalize("NFC", text)  # which CoNLL-U requires


def _sentence(record: Record, number: int) -> Sentence:
    ud = _tagged(record) if "ud" in record else _untagged(record)
    mwt = mwt_of(ud, ["".join(word.split()) for word in record["words"]])  # these hold no space
    comments = {"sent_id": str(number)}
    comments |= {key: str(record.get(key)) for key in COMMENTS if key in record}
    comments["text"] = _spaced(ud, mwt, _glued(record))
    return Sentence(ud, mwt, comments)


def _glued(record: Record) -> set[int]:
    """The ids of the words after which there was no space."""
    notes = [(word["id"], word.get("misc", "")) for word in record.get("ud", ())]
    notes += [(token["last"], token.get("misc", "")) for token in record.get("mwt", ())]
    return {last for last, misc in notes if _NO_SPACE in misc.split("|")}


def _spaced(ud: list[UdWord], mwt: list[Mwt], glued: set[int]) -> str:
    """The sentence's text. A token with no space after it is marked on its own line."""
    ranges = {token["first"]: token for token in mwt}
    parts = []
    for form, words in tokens_of(ud, mwt):
        parts.append(form.strip() or "_")
        if words[-1]["id"] in glued:
            line = ranges.get(words[0]["id"], words[0])
            line["misc"] = f"{line.get('misc', '')}|{_NO_SPACE}".lstrip("|")
        else:
            parts.append(" ")
    return "".join(parts)


def _untagged(record: Record) -> list[UdWord]:
    if "words" not in record:
        raise MorpipeError("the record has no `words`", "put chat-extract or a tagger first")
    forms = [*record["words"], plain_terminator(record.get("end", "."))]
    return [{"id": number, "form": form} for number, form in enumerate(forms, 1)]


def _tagged(record: Record) -> list[UdWord]:
    groups = aligned_groups(record)
    words = []
    for word in repaired_tree(record["ud"]):
        upos = word.get("upos", "").upper()
        word = word | {"upos": upos if upos in UPOS else "X", "misc": _misc(word)}
        word["feats"] = _feats(word.get("feats", ""))
        word["xpos"] = "_".join(word.get("xpos", "").split())
        word["deprel"] = ":".join(word["deprel"].split(":")[:2])
        if "word" in word and len(groups[word["word"]]) == 1:
            word["form"] = record["words"][word["word"]]
        words.append(word)
    return words


def _feats(text: str) -> str:
    """In UD's order, and without a model's own symbols, such as `<PAD>`."""
    feats = {
        name: ",".join(sorted(set(values.split(",")), key=str.lower))
        for name, values in parse_feats(text).items()
        if _FEATURE.fullmatch(name) and all(map(_VALUE.fullmatch, values.split(",")))
    }
    return format_feats(feats)


def _misc(word: UdWord) -> str:
    """With the word's language, and without notes on spacing, which belong to its token."""
    notes = [n for n in word.get("misc", "").split("|") if not n.startswith(("Space", "Lang="))]
    if "lang" in word:
        notes.append(f"Lang={word['lang']}")
    return "|".join(note for note in notes if note not in ("", "_"))
