"""From transcripts to records."""

from collections.abc import Iterator
from os import PathLike
from typing import Any, cast

from morpipe.chat.corpus import Source, find_sources, read_transcript
from morpipe.chat.headers import Gems, Setting, languages_in, read_setting
from morpipe.chat.older_copy import older_copy, unedited
from morpipe.chat.scanner import MainTier, scan
from morpipe.chat.tiers import misfit
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.chat.words import ChatWord
from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import normal_language
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Mark, Record, Stream, place_of


def chat_extract(
    *paths: str | PathLike[str],
    tiers: bool = False,
    keep_existing: bool = False,
    before: str | PathLike[str] | None = None,
) -> Stream:
    """A record for every utterance of these transcripts, or folders of them.

    `tiers` adds `old_mor` and `old_gra`. `keep_existing` skips the utterances whose tiers
    still align, and `before` those whose words are as in that older file or folder.
    """
    sources = find_sources(paths)
    copies = [older_copy(before, source, len(sources)) if before else None for source in sources]
    for source, copy in zip(sources, copies, strict=True):
        yield from _file_records(source, copy, tiers, keep_existing)


def _file_records(source: Source, copy: Source | None, tiers: bool, keep: bool) -> Stream:
    try:
        transcript = read_transcript(source)
        same = unedited(_records(read_transcript(copy)), _records(transcript)) if copy else set()
    except MorpipeError as error:
        warn(error)
        yield {"file": source.name, "error": error.reason}
        return
    if strays := transcript.strays:
        problem = f"{counted(len(strays), 'line')} from here on ignored"
        remedy = "a line of CHAT starts with @, *, % or a tab"
        warn(f"{problem}; {remedy}", transcript.place(strays[0]))
    for record in _records(transcript, tiers, keep):
        if record["utt"] in same:
            record["skip"] = "its words are as in the older copy"
        elif "error" in record:
            warn(record["error"], place_of(record))
        yield record


def _records(transcript: Transcript, tiers: bool = False, keep: bool = False) -> Stream:
    setting, gems = read_setting(transcript), Gems(transcript)
    stray_starts = {stray.start for stray in transcript.strays}
    for number, utterance in enumerate(transcript.utterances, 1):
        record: Record = {
            "file": transcript.name,
            "line": utterance.main.start + 1,
            "utt": number,
            "main": transcript.text(utterance.main),
            "speaker": utterance.main.name,
        }
        if number == len(transcript.utterances):
            record["last"] = True
        record.update(setting.speakers.get(utterance.main.name.upper(), {}))
        if setting.child_months is not None:
            record["child_months"] = setting.child_months
        if gem := gems.at(utterance.main.start):
            record["gem"] = gem
        if tiers:
            old = {f"old_{n}": transcript.tier_text(utterance, n) for n in ("mor", "gra")}
            record.update(cast(Record, _filled(old)))
        try:
            main = _scan(utterance, record["main"], setting, utterance.main.stop in stray_starts)
        except MorpipeError as error:
            record.update({"words": [], "text": "", "error": error.reason})
        else:
            record.update(_content(main, setting))
            if keep and _has_aligned_tiers(transcript, utterance, main):
                record["skip"] = "it has tiers that align"
        yield record


def _scan(utterance: ChatUtterance, text: str, setting: Setting, before_stray: bool) -> MainTier:
    if utterance.flaw:
        raise MorpipeError(utterance.flaw)
    main = scan(text, ca=setting.ca)
    if before_stray and not main.end and not setting.ca:
        raise MorpipeError("the utterance seems to go on in the next line", "start that with a tab")
    return main


def _content(main: MainTier, setting: Setting) -> Record:
    lang = normal_language(main.lang, keep_variety=True) or next(iter(setting.languages), "")
    words = [word.text for word in main.words]
    content = {
        "time": main.time,
        "postcodes": main.postcodes,
        "retraces": main.retraces,
        "unintelligible": main.unintelligible,
        "lang": lang,
        "marks": list(_marks(main.words, lang, setting.languages)),
        "end": main.end,
    }
    return cast(Record, _filled(content) | {"words": words, "text": " ".join(words)})


def _marks(words: list[ChatWord], lang: str, declared: list[str]) -> Iterator[Mark]:
    for index, word in enumerate(words):
        if word.form or word.hint or word.said or word.errors:
            mark = _filled({"hint": word.hint, "said": word.said, "errors": list(word.errors)})
            if word.form == "s":
                mark["langs"] = languages_in(word.label) or _other_language(lang, declared)
            else:
                mark |= _filled({"form": word.form, "label": word.label})
            yield cast(Mark, {"word": index} | mark)


def _other_language(lang: str, declared: list[str]) -> list[str]:
    """What a bare @s means: the second declared language in the first, and the reverse."""
    pair = declared[:2]
    return [other for other in pair if other != lang] if lang in pair else []


def _has_aligned_tiers(transcript: Transcript, utterance: ChatUtterance, main: MainTier) -> bool:
    mor, gra = (transcript.tier_text(utterance, name) for name in ("mor", "gra"))
    return not misfit(main, mor, gra or None)


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
