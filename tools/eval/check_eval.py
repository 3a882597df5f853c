"""check_eval.py CORPORA CLAN: the totals of `ud2profile` against those of CLAN's EVAL.

CLAN is a CSV with a row for a speaker of each file under CORPORA. The files' own UD tiers are
read. Fails if a total is over 2% from CLAN's.
"""

import csv
import sys
from pathlib import Path

from morpipe import chat_extract, mor2ud, ud2profile
from tools.measure import print_table

LIMIT = 2
THEIRS = {
    "utterances": "MLU_Utts",
    "mlu_words": "MLU_Words",
    "nouns": "Nouns",
    "verbs": "Verbs",
    "auxiliaries": "Aux",
    "adjectives": "adj",
    "adverbs": "adv",
    "prepositions": "prep",
    "pronouns": "pro",
    "determiners": "det",
    "conjunctions": "conj",
    "plural_forms": "Plurals",
    "past_participles": "PASTP",
    "present_participles": "PRESP",
    "noun_verb": "noun_verb",
    "lemma_types": "FREQ_types",
    "lemma_tokens": "FREQ_tokens",
}


def cells_of(corpora, row):
    records = mor2ud(chat_extract(Path(corpora, row["file"]), tiers=True))
    [profile] = ud2profile(records, speaker=row["speaker"])
    return profile.cells()


def main(corpora, clan):
    with open(clan, newline="", encoding="utf-8") as file:
        pairs = [(cells_of(corpora, row), row) for row in csv.DictReader(file)]
    rows = []
    for name, theirs in THEIRS.items():
        own, other = sum(a[name] for a, _ in pairs), sum(float(b[theirs]) for _, b in pairs)
        distance = 100 * (own / other - 1)
        verdict = "met" if abs(distance) <= LIMIT else "MISSED"
        rows.append([name, f"{own:g}", f"{other:g}", f"{distance:+.1f}%", verdict])
    print_table(["Column", "Our total", "CLAN's", "Distance", "Limit"], rows)
    return any(row[-1] != "met" for row in rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
