"""`ud2conllu`: records as sentences that UD's validator accepts."""

from collections.abc import Iterator
from unicodedata import normalize

from morpipe.mor.analysis import analysis_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import short_code
from morpipe.stream.messages import fail
from morpipe.stream.misc_flags import LANG, NO_SPACE_AFTER
from morpipe.stream.records import Mwt, Record, Records, UdWord, is_settled
from morpipe.stream.terminators import plain_terminator
from morpipe.ud.alignment import mwt_of, spaceless_words
from morpipe.ud.conllu import ConlluSentence, format_sentence, tokens_of

_COMMENTS = ("file", "line", "utt", "speaker", "lang")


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


def _sentence(record: Record, number: int) -> ConlluSentence:
    ud = _tagged(record) if "ud" in record else _untagged(record)
    mwt = mwt_of(ud, ["".join(word.split()) for word in record["words"]])  # these hold no space
    comments = {"sent_id": str(number)}
    comments |= {key: str(record.get(key)) for key in _COMMENTS if key in record}
    comments["text"] = _spaced(ud, mwt, spaceless_words(record))
    return ConlluSentence(ud, mwt, comments)


def _untagged(record: Record) -> list[UdWord]:
    if "words" not in record:
        raise MorpipeError("the record has no `words`", "put chat-extract or a tagger first")
    forms = [*record["words"], plain_terminator(record.get("end", "."))]
    return [{"id": number, "form": form} for number, form in enumerate(forms, 1)]


def _tagged(record: Record) -> list[UdWord]:
    analysis = analysis_of(record)
    groups = analysis.groups()
    words = [word.copy() for word in analysis.with_terminator()]
    for word in words:
        word["xpos"] = "_".join(word.get("xpos", "").split())
        word["deprel"] = ":".join(word["deprel"].split(":")[:2])
        if "word" in word and len(groups[word["word"]]) == 1:
            word["form"] = record["words"][word["word"]]
        notes = word.get("misc", "").split("|")  # those on spacing belong to the token
        word["misc"] = "|".join(n for n in notes if n not in ("", "_") and n[:5] != "Space")
        LANG.put(word, short_code(word["lang"]) if "lang" in word else "")
    return words


def _spaced(ud: list[UdWord], mwt: list[Mwt], glued: set[int]) -> str:
    """The sentence's text. A token with no space after it is marked on its own line."""
    ranges = {token["first"]: token for token in mwt}
    parts = []
    for index, (form, words) in enumerate(tokens_of(ud, mwt)):
        parts.append(form.strip() or "_")
        if index in glued:
            NO_SPACE_AFTER.put(ranges.get(words[0]["id"], words[0]), True)
        else:
            parts.append(" ")
    return "".join(parts)
