"""Write the distinct lines of a data folder's text, in the order in which they first appear.

    python -m tools.bench.gather_text DATA > lines.txt

The text is the `# text` comments of DATA/ud/*/*.conllu.gz and the lines of DATA/indic/*/*.txt.gz.
"""

import argparse
import gzip
import sys
from collections.abc import Iterator
from pathlib import Path

SENTENCE = b"# text = "


def lines_of(data: Path, indic: str = "*") -> Iterator[bytes]:
    for path in sorted(data.glob("ud/*/*.conllu.gz")):
        with gzip.open(path) as file:
            yield from (line[len(SENTENCE) :] for line in file if line.startswith(SENTENCE))
    for path in sorted(data.glob(f"indic/{indic}/*.txt.gz")):
        with gzip.open(path) as file:
            yield from file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--indic", default="*", help="take only this subfolder of DATA/indic")
    args = parser.parse_args()
    distinct = dict.fromkeys(line.rstrip(b"\r\n") for line in lines_of(args.data, args.indic))
    if not distinct:
        sys.exit(f"{args.data} has no text under ud/ or indic/")
    sys.stdout.buffer.writelines(line + b"\n" for line in distinct if line)


if __name__ == "__main__":
    main()
