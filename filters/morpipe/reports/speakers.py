"""Choosing whose utterances a report is about."""

from collections.abc import Collection

from morpipe.stream.messages import warn
from morpipe.stream.records import Records, Stream

_MAX_LISTED = 20


def by_speakers(records: Records, names: Collection[str]) -> Stream:
    """The records of these speakers, each named by code (`CHI`) or role (`Target_Child`).

    Without names, all of them. A name that nobody has is reported at the end.
    """
    wanted = {name.strip("*:").casefold(): name for name in names}
    heard: set[str] = set()
    codes: set[str] = set()
    for record in records:
        speaker = record.get("speaker", "")
        found = wanted.keys() & {speaker.casefold(), record.get("role", "").casefold()}
        heard |= found
        if speaker and len(codes) < _MAX_LISTED:
            codes.add(speaker)
        # A file that could not be read has no speaker, and may have had theirs.
        if found or not wanted or ("error" in record and not speaker):
            yield record
    for name in sorted(wanted.keys() - heard):
        others = f"; the speakers include {' '.join(sorted(codes))}" if codes else ""
        warn(f"no utterance is by {wanted[name]}{others}")
