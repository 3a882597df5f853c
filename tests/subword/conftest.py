from collections import Counter

import pytest

from morpipe.subword.learning.morphs import align

STEMS = "घर गाव शहर देश मंदिर बाजार पुस्तक विद्यालय समुद्र डोंगर रस्त मित्र दुकान"
SUFFIXES = ["", "ला", "चा", "मध्ये", "पासून"]


@pytest.fixture(scope="session")
def lexicon():
    """Marathi nouns in their oblique form, bare and with four postpositions."""
    morphs = [[f"{stem}ा", suffix] for stem in STEMS.split() for suffix in SUFFIXES]
    return [align("".join(each), [morph for morph in each if morph]) for each in morphs]


@pytest.fixture(scope="session")
def counts(lexicon):
    return Counter({entry.word: 1 + at % 4 for at, entry in enumerate(lexicon)})


@pytest.fixture
def files(tmp_path, monkeypatch, lexicon, counts):
    """Work in a folder that holds `lexicon.tsv` and `text`."""
    monkeypatch.chdir(tmp_path)
    rows = (
        f"{w}\t{w[: cuts[0]]}+{w[cuts[0] :]}" if cuts else f"{w}\t{w}" for w, cuts, _ in lexicon
    )
    (tmp_path / "lexicon.tsv").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "text").write_text(
        " ".join(counts.elements()) + " नदीला, नदीला!\n", encoding="utf-8"
    )
    return tmp_path
