"""Check that an utterance's tiers depend neither on its batch nor on our shortcuts.

chat-extract f.cha | python -m tools.eval.stanza_batches
"""

import copy
import random
import sys
from unittest.mock import patch

from morpipe.languages.parts.tagging import TaggerModel
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.reading import read_records
from morpipe.stream.records import Record
from morpipe.taggers.stanza.model_files import bundled_files
from morpipe.taggers.stanza.pipeline import StanzaModel
from morpipe.taggers.tagging import TaggingSettings, TaggingStage

ALLOWED_SHARE = 0.001  # near-ties, which rounding can turn


def tiers(records: list[Record], model: TaggerModel, batch_words: int) -> dict[object, object]:
    settings = TaggingSettings(lang="en", cache=False)
    tagged = TaggingStage(lambda _: model, settings).stream(copy.deepcopy(records), batch_words)
    return {(one["file"], one["utt"]): (one.get("mor"), one.get("gra")) for one in ud2mor(tagged)}


def main() -> bool:
    records = list(read_records())
    model = StanzaModel(bundled_files("eng"))
    with patch("morpipe.taggers.stanza.pipeline.tune"):
        untuned = StanzaModel(bundled_files("eng"))
    together = tiers(records, model, sys.maxsize)
    ways = {
        "singly": tiers(records, model, 1),
        "shuffled": tiers(random.Random(0).sample(records, len(records)), model, 300),
        "without shortcuts": tiers(records, untuned, sys.maxsize),
    }
    changed = {way: len(got.items() - together.items()) for way, got in ways.items()}
    for way, count in changed.items():
        print(f"{way}: {count} of {len(records):,} utterances differ from one batch")
    return max(changed.values()) < ALLOWED_SHARE * len(records)


if __name__ == "__main__":
    sys.exit(not main())
