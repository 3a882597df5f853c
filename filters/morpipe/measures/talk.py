"""Turns and intelligibility, for which every utterance counts."""

import re
from collections.abc import Sequence

from morpipe.measures.length import wording_of
from morpipe.measures.speaker_samples import Contribution

_UNCLEAR = re.compile(r"\b(?:xxx?|yyy)\b", re.IGNORECASE)  # and not www, which is untranscribed


class TalkCounts:
    def __init__(self, said: Sequence[Contribution]) -> None:
        self.turns = len({contribution.turn for contribution in said})
        self.words = self.clear = self.unclear = 0
        for record in (contribution.analysis.record for contribution in said):
            self.words += (words := len(wording_of(record)))
            if record.get("unintelligible") and _UNCLEAR.search(record.get("main", "xxx")):
                self.unclear += 1
            else:
                self.clear += bool(words)
