"""check_fluency.py FLUCALC.csv FOLDER: compare ud2fluency's totals with those of CLAN's FLUCALC.

The table names each transcript, in FOLDER, and its speaker. It fails if a total is over 2% from
CLAN's.
"""

import csv
import sys
from pathlib import Path

from morpipe.chat.extract import chat_extract
from morpipe.reports.ud2fluency import ud2fluency
from tools.measure import print_table

LIMIT = 2  # percent
# Ours, and the columns of CLAN that add up to it.
COLUMNS = [
    ("utterances", "mor_Utts"),
    ("words", "mor_words"),
    ("words_per_minute", "words_min"),
    ("filled_pauses", "#_Filled_pauses"),
    ("repetitions", "#_WWR-RU #_Phrase_repetitions"),
    ("revisions", "#_Word_revisions #_Phrase_revisions"),
    ("word_repetitions", "#_WWR"),
    ("word_units", "#_WWR-RU"),
    ("phrase_repetitions", "#_Phrase_repetitions"),
    ("word_revisions", "#_Word_revisions"),
    ("phrase_revisions", "#_Phrase_revisions"),
    ("prolongations", "#_Prolongation"),
    ("typical", "#_TD"),
    ("syllables", "mor_syllables"),
    ("monosyllable_repetitions", "#_mono-WWR"),
    ("stutter_like", "#_SLD"),
]


def main(table, folder):
    with Path(table).open(encoding="utf-8") as file:
        theirs = list(csv.DictReader(file))
    ours = [
        next(ud2fluency(chat_extract(Path(folder, row["file"])), speaker=row["speaker"]))
        for row in theirs
    ]
    rows, passed = [], True
    for name, columns in COLUMNS:
        total = sum(getattr(row, name) for row in ours)
        clan = sum(float(row[column]) for row in theirs for column in columns.split())
        difference = 100 * (total / clan - 1)
        passed &= abs(difference) <= LIMIT
        rows.append([name, f"{total:,.0f}", f"{clan:,.0f}", f"{difference:+.1f}%"])
    print_table(["Total", "ud2fluency", "FLUCALC", "Difference"], rows)
    return not passed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
