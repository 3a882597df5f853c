"""agreement.py PUBLISHED TAGGED: how many %mor items and %gra relations equal TalkBank's.

Takes two files or two folders; tag a copy made by strip_tiers.py. The published tiers
are a tagger's output, not gold, so the commonest differences are printed too: read them
for faults of spelling.
"""

import sys
from collections import Counter
from pathlib import Path

from plain_chat import pairs, read, utterances


def main(published: str, tagged: str) -> int:
    total = same = same_pos = relations = same_relations = 0
    differences: Counter[tuple[str, str]] = Counter()
    for source, target in pairs(Path(published), Path(tagged)):
        before, after = utterances(read(source)), utterances(read(target))
        if len(before) != len(after):
            print(f"{target}: {len(after)} utterances, not {len(before)}")
            return 1
        for old, new in zip(before, after, strict=False):
            arcs = set(old.get("gra", "").split())
            relations += len(arcs)
            same_relations += len(arcs & set(new.get("gra", "").split()))
            theirs, ours = old.get("mor", "").split()[:-1], new.get("mor", "").split()[:-1]
            total += len(theirs)
            if len(theirs) != len(ours):
                continue
            for a, b in zip(theirs, ours, strict=False):
                same += a == b
                same_pos += a.split("|")[0] == b.split("|")[0]
                if a != b:
                    differences[a, b] += 1
    for (a, b), count in differences.most_common(30):
        print(f"{count:6} {a} -> {b}")
    print(
        f"{total} items: whole {100 * same / total:.2f} POS {100 * same_pos / total:.2f}"
        f" gra {100 * same_relations / max(relations, 1):.2f}"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
