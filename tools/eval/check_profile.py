"""check_profile.py OURS CLAN: the child's rows of `ud2profile` against CLAN's figures.

Both are CSV, with a row for each file and the same names for their columns. Fails if a measure
is further from CLAN's than its limit, or if we give no score where CLAN does.
"""

import csv
import sys
from pathlib import PurePosixPath
from statistics import correlation, mean

from tools.measure import print_table

# The greatest mean distance, and the least correlation.
IN_POINTS = {"ipsyn": (5, 0.95), "dss": (1, 0.85)}
IN_PERCENT = {"ndw_100": 6, "vocd": 6, "mlu_words": 3}
# CLAN takes gerunds and *gonna* for progressives too.
TOTALS = {"in": 5, "on": 5, "article": 5, "possessive": 5, "progressive": 10, "plural": 5}


def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        return {PurePosixPath(row["file"]).name: row for row in csv.DictReader(file)}


def compare(column, ours, clan):
    """A row of the table, and whether the measure is within its limits."""
    scored = [name for name in clan if clan[name][column]]
    both = [name for name in scored if ours[name][column]]
    mine, theirs = ([float(rows[name][column]) for name in both] for rows in (ours, clan))
    pairs, r = list(zip(mine, theirs, strict=True)), correlation(mine, theirs)
    if column in IN_POINTS:
        limit, least = IN_POINTS[column]
        distance = mean(abs(a - b) for a, b in pairs)
        text = f"{distance:.2f} points a file"
    elif column in IN_PERCENT:
        limit, least = IN_PERCENT[column], 0
        distance = mean(100 * abs(a / b - 1) for a, b in pairs)
        text = f"{distance:.1f}% a file"
    else:
        limit, least = TOTALS[column], 0
        distance = 100 * abs(sum(mine) / sum(theirs) - 1)
        text = f"{distance:.1f}% of the total"
    passed = distance <= limit and r >= least and both == scored
    means = f"{mean(mine):.2f}", f"{mean(theirs):.2f}"
    verdict = "met" if passed else "MISSED"
    return [column, f"{len(both)} of {len(scored)}", *means, text, f"{r:.3f}", verdict], passed


def main(ours, clan):
    tables = read(ours), read(clan)
    found = [compare(column, *tables) for column in (*IN_POINTS, *IN_PERCENT, *TOTALS)]
    header = ["Measure", "Files scored", "Our mean", "CLAN's mean", "Distance", "r", "Limit"]
    print_table(header, [row for row, _ in found])
    return not all(passed for _, passed in found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
