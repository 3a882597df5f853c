"""strip_tiers.py SOURCE TARGET: copy a transcript, or a folder of them, without %mor and %gra.

Measure on the copy, so that old tiers cannot pass for new ones.
"""

import sys
from pathlib import Path

from plain_chat import pairs, read, without_tiers


def main(source: str, target: str) -> int:
    for old, new in pairs(Path(source), Path(target)):
        new.parent.mkdir(parents=True, exist_ok=True)
        new.write_bytes(without_tiers(read(old)))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
