"""held_out_profiles.py TYPICAL COPIES: each child in COPIES against norms made without her.

TYPICAL is a corpus's folder of typical children, and COPIES holds children of the same corpus
under any names. They are dealt into five folds by their exact age, so that a child and her copy
share a fold. It prints the comparison's columns of `ud2profile`, for `score_groups.py`.
"""

import csv
import sys

from morpipe import chat_extract, fast_tag
from morpipe.measures.comparison import compare
from morpipe.measures.counting import Counting
from morpipe.measures.norm_learning import fitted
from morpipe.measures.norms import Norms
from morpipe.measures.profile import profiles
from morpipe.measures.reference_group import ReferenceSample

FOLDS = 5
# As the table `enni` is counted. A corpus without these gems is counted whole.
COUNTING = Counting(
    excluded=frozenset(["bch"]), gems=("A1", "A2", "A3", "B1", "B2", "B3"), rules="salt"
)
COLUMNS = ("file", "mlu_morphemes_z", "tense_z", "overall_z", "verdict")


def samples_of(records):
    return list(map(ReferenceSample.of, profiles(records, counting=COUNTING)))


def tagged(folder):
    return fast_tag(record for record in chat_extract(folder) if record.get("speaker") == "CHI")


def fold_of(sample):
    return round(100 * sample.facts.months) % 101 % FOLDS


def rows(typical, scored):
    about = Norms([], "", task="narrative", counting=COUNTING)
    for fold in range(FOLDS):
        norms = fitted(about, [[sample] for sample in typical if fold_of(sample) != fold])
        for sample in scored:
            if fold_of(sample) == fold:
                yield {"file": sample.opening["file"]} | compare(sample.facts, norms).cells()


def main(typical, copies):
    writer = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows(samples_of(tagged(typical)), samples_of(tagged(copies))))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
