"""check_short_lines.py FOLDER: does cutting leave alone what was typed an utterance a line?

The child's utterances of each transcript are typed without their mazes, and go through text2chat
with and without cutting. It fails if MLU in words moves by 1% or more, as a mean of the files.
"""

import sys
from pathlib import Path
from statistics import mean

from score_typed import flat, turns_of

from morpipe.samples.text2chat import convert


def typed_lines(path):
    for is_child, words, stop in turns_of(path.read_bytes()):
        if is_child and (said := [word.typed for word in words if not word.maze]):
            yield f"Child: {' '.join(said).replace('_', ' ')}{stop if len(stop) == 1 else '...'}\n"


def shift(path):
    typed = "".join(typed_lines(path)).encode()
    texts = (convert(typed, path.stem, lang="eng", cut=cut).text for cut in (False, True))
    whole, cut = (flat(turns_of(text.encode()))[2] for text in texts)
    return 100 * abs(cut / whole - 1)


def main(folder):
    shifts = [shift(path) for path in sorted(Path(folder).glob("*.cha"))]
    print(f"MLU moves by {mean(shifts):.2f}% a file, and by {max(shifts):.1f}% at most")
    return int(mean(shifts) >= 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 2 else __doc__)
