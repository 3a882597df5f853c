"""Build a lexicon for the taggers from a table.

    python -m tools.train.build_lexicon forms.tsv filters/morpipe/models/lexicons/CODE.marisa

A row has a form, its UPOS, its lemma and perhaps UD features, with tabs between. Of one form's
rows, the likelier comes first. An AUX may take the lemma of a VERB row.
"""

import sys
from pathlib import Path

from morpipe.languages.lexicon import FormReading, write_lexicon


def main(table: Path, target: Path) -> None:
    lines = table.read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
    target.parent.mkdir(parents=True, exist_ok=True)
    write_lexicon(target, ((form, FormReading(*reading)) for form, *reading in rows))
    print(f"{target}: {len(rows):,} readings in {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
