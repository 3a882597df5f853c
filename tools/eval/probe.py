"""probe.py PROBES.tsv 'COMMAND {}' [LANG]: does one word of each utterance get the right %mor item?

A row has a kind, an utterance with that word in braces, and a regular expression that must be
found in the word's item. COMMAND gets a transcript for {} and prints it tagged. Prints each
miss, each kind's score, and last the share right over all and in the worst kind. Fails if
under 95% are right.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from plain_chat import utterances
from score_treebank import HEADER

LEAST_RIGHT = 0.95


def main(probes: str, command: str, lang: str = "eng") -> int:
    lines = Path(probes).read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
    body = "".join(f"*CHI:\t{re.sub('[{}]', '', text)}\n" for _, text, _ in rows)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "probes.cha")
        path.write_text(f"{HEADER.replace('eng', lang)}{body}@End\n", encoding="utf-8")
        line = command.replace("{}", shlex.quote(str(path)))
        tagged = utterances(subprocess.run(["bash", "-c", line], stdout=subprocess.PIPE).stdout)
    right: Counter[str] = Counter()
    for (kind, text, pattern), utterance in zip(rows, tagged, strict=True):
        items = utterance.get("mor", "").split()
        item = items[text[: text.index("{")].count(" ")] if len(items) == len(text.split()) else "-"
        if re.search(pattern, item):
            right[kind] += 1
        else:
            print(f"{kind}: {text}  {item}  lacks  {pattern}")
    total = Counter(kind for kind, _, _ in rows)
    print(", ".join(f"{kind} {right[kind]}/{n}" for kind, n in total.items()))
    worst = min(right[kind] / n for kind, n in total.items())
    print(f"{len(rows)} probes: all {100 * right.total() / len(rows):.1f} worst {100 * worst:.1f}")
    return right.total() < LEAST_RIGHT * len(rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
