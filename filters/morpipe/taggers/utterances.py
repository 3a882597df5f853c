"""From a record to what a model is asked, and from the model's answer back to the record."""

from morpipe.finishing.finish import finish
from morpipe.languages.parts.tagging import UtteranceToTag, WordCue
from morpipe.stream.errors import MorpipeError
from morpipe.stream.misc_flags import NO_SPACE_AFTER
from morpipe.stream.records import Record, UdWord
from morpipe.stream.terminators import PLAIN_TERMINATORS, plain_terminator, terminator_of
from morpipe.ud.alignment import mwt_of, tokens_by_word
from morpipe.ud.word import spelling

MAX_WORDS = 1000
MAX_WORD_LENGTH = 1000  # room for a web address

_AS_COMMAS = ("„", "‡")
_TOKEN = r"""(?x)
    (?:\p{L}\.){2,}                                       # U.S.
    | \w+ (?:(?:['’-] | (?<=\d)[.,:](?=\d)) \w+)*         # don't, ice-cream, 3.5
    | \.{2,} | (?=\S)\X"""


def find_words(record: Record) -> None:
    """Give a record of plain text its `words`, punctuation among them, and any `end`."""
    import regex  # slow to import, and a transcript has its words

    if "text" not in record:
        raise MorpipeError("the record has neither `words` nor `text`")
    record["words"] = words = regex.findall(_TOKEN, record["text"])
    if len(words) > 1 and terminator_of(words[-1]) in PLAIN_TERMINATORS:
        record["end"] = terminator_of(words.pop())


def check_size(words: list[str]) -> None:
    if len(words) > MAX_WORDS:
        problem = f"the utterance has {len(words):,} words, and a tagger takes {MAX_WORDS:,}"
        raise MorpipeError(problem, "cut it in two")
    if (longest := max(map(len, words))) > MAX_WORD_LENGTH:
        problem = f"a word has {longest:,} characters, and a tagger takes {MAX_WORD_LENGTH:,}"
        raise MorpipeError(problem, "part its words with spaces")


def utterance_of(record: Record) -> UtteranceToTag:
    """The record's words as models have learnt them, which must be at least one."""
    words = record["words"]
    letters = "".join(words)
    if len(letters) > MAX_WORDS:  # or it is within both limits
        check_size(words)
    if not all(map(str.strip, words)):
        raise MorpipeError("one of `words` is empty")
    if not letters.isascii():
        words = list(map(_as_learnt, words))
    end = plain_terminator(record.get("end", "."))
    if "marks" not in record:
        return UtteranceToTag(tuple(words), end, (), "main" in record)
    said = tuple((mark["word"], mark["said"]) for mark in record["marks"] if mark.get("said"))
    return UtteranceToTag(tuple(words), end, cues_of(record), "main" in record, said)


def cues_of(record: Record) -> tuple[WordCue, ...]:
    cues = []
    for mark in record.get("marks", []):
        if mark["word"] >= len(record["words"]):
            raise MorpipeError(f"a mark is on word {mark['word']}, which `words` does not have")
        form, hint, is_foreign = mark.get("form", ""), mark.get("hint", ""), "langs" in mark
        if form or hint or is_foreign:
            cues.append(WordCue(mark["word"], form, hint, is_foreign))
    return tuple(cues)


def switches_of(record: Record) -> dict[int, str]:
    """The language of each @s word that is in exactly one."""
    marks = record.get("marks", [])
    return {mark["word"]: mark["langs"][0] for mark in marks if len(mark.get("langs", [])) == 1}


def is_plain(record: Record, utterance: UtteranceToTag, lang: str) -> bool:
    """Whether the record itself has nothing to change in the answer of this language's model."""
    return not utterance.cues and record.get("lang") == lang and "".join(record["words"]).isascii()


def set_answer(record: Record, ud: list[UdWord]) -> None:
    """Put a model's words on a record that has none, spelled as the record's, and finish them."""
    words = record["words"]
    mwt = mwt_of(ud, words) if len(ud) > len(words) + 1 else []
    if not "".join(words).isascii():
        split = {at for token in mwt for at in range(token["first"], token["last"] + 1)}
        for word in ud[:-1]:
            if word["id"] not in split:
                word["form"] = words[word["word"]]
                if word["form"] in _AS_COMMAS:
                    word["lemma"] = word["form"]
    if "marks" in record and (switches := switches_of(record)):
        for word in ud[:-1]:
            if word["word"] in switches:
                word["lang"] = switches[word["word"]]
    if "end" not in record and all(word.get("head") != len(ud) for word in ud):
        del ud[-1]  # the model needed a full stop, but the text has none
    record["ud"] = ud
    if mwt:
        record["mwt"] = mwt
    if "main" not in record and "text" in record:
        _note_spaces(record)
    finish(record)


def _note_spaces(record: Record) -> None:
    """`SpaceAfter=No` on each token that the text glues to the next, so that it can be rebuilt."""
    tokens, text, stop = tokens_by_word(record), record["text"], 0
    for index, word in enumerate(record["words"]):
        if (start := text.find(word, stop)) < 0:
            return
        stop = start + len(word)
        if text[stop : stop + 1].strip():
            NO_SPACE_AFTER.put(tokens[index], True)


def _as_learnt(word: str) -> str:
    return "," if word in _AS_COMMAS else spelling(word)
