"""`conllu2ud`: sentences as new records, or put back on the records that they came from."""

from collections.abc import Iterable
from os import PathLike

from morpipe.finishing.finish import finish_if_sound
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language, normal_language
from morpipe.stream.messages import fail
from morpipe.stream.misc_flags import LANG
from morpipe.stream.reading import read_records
from morpipe.stream.records import Record, Records, RecordStream, is_settled, place_of
from morpipe.stream.terminators import terminator_of
from morpipe.taggers.realign import characters
from morpipe.ud.alignment import set_analysis
from morpipe.ud.conllu import ConlluSentence, ConlluToken, read_sentences

_ONE_EACH = "the tagger must give one sentence for each utterance that has words"


def conllu2ud(
    sentences: Iterable[ConlluSentence] | AnyPath,
    *,
    lang: str | None = None,
    records: Records | AnyPath | None = None,
) -> RecordStream:
    """An aligned record for each sentence. Its tokens are `words`, and a final stop is `end`.

    `lang` is the language of sentences that do not name theirs in a `# lang` comment. With
    `records`, the sentences are `put_back` on those instead. Either may be the path of a file.
    """
    if isinstance(sentences, str | PathLike):
        sentences = read_sentences(sentences)
    if records is None:
        return _new_records(sentences, lang and chosen_language(lang, keep_variety=True))
    if lang:
        raise UsageError("--lang and --records exclude each other", "records have their language")
    return put_back(
        sentences, read_records(records) if isinstance(records, str | PathLike) else records
    )


def _new_records(sentences: Iterable[ConlluSentence], lang: str | None) -> RecordStream:
    for sentence in sentences:
        record = _source(sentence, lang)
        tokens = sentence.tokens()
        count = len(tokens) - _has_terminator(tokens)
        record["words"] = [token.form for token in tokens[:count]]
        if count < len(tokens):
            record["end"] = terminator_of(tokens[-1].form)
        record["text"] = sentence.comments.get("text") or " ".join(record["words"])
        _align(tokens, count)
        _set_sentence(record, sentence)
        yield record


def put_back(sentences: Iterable[ConlluSentence], records: Records) -> RecordStream:
    """Give each record with words the next sentence as its `ud`.

    The record is aligned if the tokens are its words, and is left to `realign` if they are not.
    """
    sentences = iter(sentences)
    waiting = None
    for record in records:
        if not is_settled(record) and record.get("words") != []:
            sentence = waiting or next(sentences, None)
            if sentence is None:
                raise MorpipeError("no sentence is left for it", _ONE_EACH, place=place_of(record))
            waiting = None if _belongs(sentence, record) else sentence
            if waiting:
                fail(record, f"it has no sentence: the next, at {sentence.place}, is another's")
            else:
                _put(sentence, record)
        yield record
    if extra := waiting or next(sentences, None):
        raise MorpipeError("no record is left for this sentence", _ONE_EACH, place=extra.place)


def _source(sentence: ConlluSentence, lang: str | None) -> Record:
    """Where the sentence is from: a transcript, if `ud2conllu` wrote it, or else its own file."""
    comments = sentence.comments
    record: Record = {"file": sentence.file, "line": sentence.line}
    if "file" in comments and (line := _number(comments.get("line", ""))):
        record = {"file": comments["file"], "line": line}
    if utt := _number(comments.get("utt", "")):
        record["utt"] = utt
    if speaker := comments.get("speaker"):
        record["speaker"] = speaker
    if lang := comments.get("lang") or lang:
        record["lang"] = normal_language(lang, keep_variety=True)
    return record


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def _belongs(sentence: ConlluSentence, record: Record) -> bool:
    """False only if the comments of `ud2conllu` came through the tagger and name another."""
    utt = _number(sentence.comments.get("utt", ""))
    return utt is None or record.get("utt", utt) == utt


def _put(sentence: ConlluSentence, record: Record) -> None:
    tokens, words = sentence.tokens(), record.get("words", [])
    same = [characters(token.form) for token in tokens[: len(words)]] == [*map(characters, words)]
    extra = len(tokens) - len(words)
    ends = extra == 1 and (_has_terminator(tokens) or tokens[-1].form == record.get("end"))
    if same and (ends or not extra):
        _align(tokens, len(words))
    _set_sentence(record, sentence)


def _has_terminator(tokens: list[ConlluToken]) -> bool:
    return len(tokens) > 1 and len(tokens[-1].words) == 1 and bool(terminator_of(tokens[-1].form))


def _align(tokens: list[ConlluToken], count: int) -> None:
    for index, token in enumerate(tokens):
        for word in token.words:
            word |= {"word": index} if index < count else {"end": True}


def _set_sentence(record: Record, sentence: ConlluSentence) -> None:
    for word in sentence.ud:
        if lang := LANG.of(word):
            word["lang"] = normal_language(lang, keep_variety=True)
            LANG.drop(word)
    set_analysis(record, sentence.ud, sentence.mwt)
    finish_if_sound(record)
