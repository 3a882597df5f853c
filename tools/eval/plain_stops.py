"""Write the last token of each CoNLL-U sentence as a tagger does, if it is a terminator.

    python -m tools.eval.plain_stops < GOLD

A tagger writes `.`, `?` or `!`, and udeval needs the same text on both sides.
"""

import re
import sys

from morpipe.stream.terminators import plain_terminator, terminator_of

LAST_FORM_AND_LEMMA = re.compile(r"^(\d+)\t([^\t]+)\t[^\t]+(?=\t.*\n\n)", re.MULTILINE)


def plain(match: re.Match[str]) -> str:
    if not (end := terminator_of(match[2])):
        return match[0]
    return "\t".join([match[1], *[plain_terminator(end)] * 2])


if __name__ == "__main__":
    sys.stdout.write(LAST_FORM_AND_LEMMA.sub(plain, sys.stdin.read()))
