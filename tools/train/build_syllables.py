"""build_syllables.py CMUDICT: store how many syllables each word of cmudict.dict has.

Of a word's pronunciations the shortest is taken, as speech mostly has it: *our*, *every*.
"""

import sys
from pathlib import Path

from marisa_trie import Trie

from morpipe.languages.english.fluency import SYLLABLES, spelled_syllables


def main(dictionary):
    counts = {}
    for line in Path(dictionary).read_text("utf-8").splitlines():
        entry, *phones = line.partition("#")[0].split()
        word, vowels = entry.partition("(")[0], sum(phone[-1].isdigit() for phone in phones)
        counts[word] = min(vowels, counts.get(word, vowels))
    SYLLABLES.write_bytes(Trie(f"{word}\t{count}" for word, count in counts.items()).tobytes())
    agreed = sum(spelled_syllables(word) == count for word, count in counts.items())
    print(f"{len(counts):,} words; the rule for other words gets {agreed / len(counts):.0%} right")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
