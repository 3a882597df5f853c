"""validate_chat.py FOLDER: give each whole transcript to TalkBank's validator.

Needs `pip install batchalign==0.10.7`, best in an environment of its own.
"""

import sys
from pathlib import Path

from batchalign.chat import CHATFile


def main(folder):
    paths, refused = sorted(Path(folder).glob("*.cha")), 0
    for path in paths:
        try:
            CHATFile.parse(path.read_text("utf-8"))
        except ValueError as error:
            print(f"{path}: {str(error).splitlines()[0]}")
            refused += 1
    print(f"{len(paths) - refused:,} valid, {refused:,} refused")
    return int(bool(refused) or not paths)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 2 else __doc__)
