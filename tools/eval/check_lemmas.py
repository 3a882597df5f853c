"""How many inflected nouns and verbs that a word list has are given a lemma that it lacks.

chat-extract DATA/chat/eng | fast-tag | python -m tools.eval.check_lemmas WORDS
"""

import sys
from collections import Counter
from pathlib import Path

from morpipe.mor.analysis import analyses_of
from morpipe.stream.reading import read_records

LIMIT = 0.0005


def main(word_list: Path) -> int:
    listed = set(word_list.read_text(encoding="utf-8").lower().split())
    inflected, wrong = 0, Counter[str]()
    for analysis in analyses_of(read_records("-")):
        for word in analysis.words:
            form, lemma = word["form"].lower(), word.get("lemma", "").lower()
            if word.get("upos") in ("NOUN", "VERB") and form != lemma and form in listed:
                inflected += 1
                if lemma not in listed:
                    wrong[f"{form} > {lemma}"] += 1
    print(", ".join(f"{pair} ({count})" for pair, count in wrong.most_common()))
    print(f"{wrong.total()} of {inflected:,} lemmas are no words: {wrong.total() / inflected:.3%}")
    return wrong.total() >= LIMIT * inflected


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
