"""legacy_mlu.py FOLDER: mean length of utterance in morphemes, from CLAN-era %mor tiers.

Prints file, speaker, utterances and MLU as TSV, for speakers with 100 utterances or more.
A morpheme is a word, a clitic or a regular inflection (plural, possessive, past,
participle, third singular). Utterances with xxx, yyy or www are left out.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from plain_chat import lines, read, utterances

INFLECTION = re.compile(r"-(?:PL|POSS|PAST|PASTP|PRESP|PERF|PROG|3S)\b")
NO_WORD = re.compile(r"(?:cm|beg|end|bq|eq)\||0")


def morphemes(mor: str) -> int:
    chunks = [c for item in mor.split() for c in item.split("~") if "|" in c]
    return sum(1 + len(INFLECTION.findall(c)) for c in chunks if not NO_WORD.match(c))


def main(folder: str) -> int:
    for path in sorted(Path(folder).rglob("*.cha")):
        data = read(path)
        speakers = [line[1:].partition(":")[0] for line in lines(data) if line.startswith("*")]
        lengths = defaultdict(list)
        for speaker, utterance in zip(speakers, utterances(data), strict=False):
            length = morphemes(utterance.get("mor", ""))
            if length and not re.search(r"\b(?:xxx|yyy|www)\b", utterance["main"]):
                lengths[speaker].append(length)
        for speaker, found in lengths.items():
            if len(found) >= 100:
                print(path.relative_to(folder), speaker, len(found), f"{mean(found):.3f}", sep="\t")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
