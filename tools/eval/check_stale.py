"""Check that tiers are taken for stale when a word was exchanged, and only then.

    python -m tools.eval.check_stale ENGLISH OTHER...

Every folder has UD tiers of its own. The words are exchanged in the first, which is English.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from morpipe import chat_extract
from morpipe.languages.stale_tiers import stale_item
from morpipe.stream.records import Record

MOST_FALSE, LEAST_NOTICED, EXCHANGES = 0.005, 0.95, 200
CONTENT = ("noun|", "verb|", "adj|", "adv|")


def aligned(folder: str) -> list[Record]:
    records = chat_extract(folder, tiers=True)
    return [it for it in records if len(it.get("old_mor", "").split()) == len(it["words"]) + 1]


def content_words(record: Record) -> list[int]:
    return [at for at, item in enumerate(record["old_mor"].split()) if item.startswith(CONTENT)]


def exchanged(records: list[Record], random: Random) -> Iterator[Record]:
    """Each has one content word exchanged for another, drawn from the same speech."""
    records = [record for record in records if content_words(record)]
    words = [record["words"][at] for record in records for at in content_words(record)]
    for record in random.sample(records, EXCHANGES):
        at, new = random.choice(content_words(record)), list(record["words"])
        while new == record["words"]:
            new[at] = random.choice(words)
        marks = [mark for mark in record.get("marks", ()) if mark["word"] != at]
        yield record | {"words": new, "marks": marks}


def main(*folders: str) -> int:
    corpora, passed = {folder: aligned(folder) for folder in folders}, True
    for folder, records in corpora.items():
        stale = Counter(filter(None, (stale_item(it, it["old_mor"]) for it in records)))
        share = stale.total() / len(records)
        print(f"{folder}: {stale.total()} of {len(records):,} taken for stale ({share:.2%})")
        print(*(f"    {count} {item}\n" for item, count in stale.most_common(10)), sep="", end="")
        passed &= share < MOST_FALSE
    edited = exchanged(corpora[folders[0]], Random(0))
    noticed = sum(bool(stale_item(record, record["old_mor"])) for record in edited)
    print(f"one content word exchanged: {noticed} of {EXCHANGES} taken for stale")
    return 0 if passed and noticed >= LEAST_NOTICED * EXCHANGES else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
