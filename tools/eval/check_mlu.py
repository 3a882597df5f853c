"""check_mlu.py LEGACY_MLU OUT CORPUS...: the child's MLU, freshly tagged, against CLAN's tiers.

OUT holds what `ud2mlu` wrote for each corpus, as NAME.csv. Fails if the files of a corpus
differ by over 3% on average, or any one of them by over 8%.
"""

import csv
import subprocess
import sys
from pathlib import Path
from statistics import mean

from tools.measure import print_table


def differences(legacy_mlu, table, corpus):
    """For each file with 100 utterances of the child, our MLU's distance from CLAN's in %."""
    with open(table, newline="", encoding="utf-8") as file:
        ours = {row["file"]: row["mlu_morphemes"] for row in csv.DictReader(file)}
    lines = subprocess.check_output([sys.executable, legacy_mlu, corpus], text=True).splitlines()
    return {
        name: 100 * (float(ours[name]) / float(mlu) - 1)
        for name, speaker, _, mlu in (line.split("\t") for line in lines)
        if speaker == "CHI"
    }


def main(legacy_mlu, out, *corpora):
    rows, passed = [], True
    for corpus in map(Path, corpora):
        found = differences(legacy_mlu, Path(out, f"{corpus.name}.csv"), corpus)
        size = mean(map(abs, found.values()))
        worst = max(found, key=lambda name: abs(found[name]))
        passed &= size <= 3 and abs(found[worst]) <= 8
        signed = f"{mean(found.values()):+.1f}%"
        rows.append(
            [corpus.name, len(found), f"{size:.1f}%", signed, f"{found[worst]:+.1f}% {worst}"]
        )
    print_table(["Corpus", "Files", "Mean distance", "Mean difference", "Worst file"], rows)
    return not passed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
