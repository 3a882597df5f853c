import pytest

HEADER = """\
@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Target_Child, MOT Mother
@ID:\teng|test|CHI|{age}||||Target_Child|||
@ID:\teng|test|MOT|||||Mother|||
"""


def tagged_record(analysis, **keys):
    """A tagger's record from `do/AUX/do~n't/PART/not go/VERB`. The first word is the root."""
    items = [[piece.split("/") for piece in item.split("~")] for item in analysis.split()]
    pieces = [(index, piece) for index, item in enumerate(items) for piece in item]
    ud = [
        {"id": id, "form": form, "upos": upos, "lemma": lemma[0] if lemma else form, "word": index}
        | ({"head": 1, "deprel": "dep"} if id > 1 else {"head": 0, "deprel": "root"})
        for id, (index, (form, upos, *lemma)) in enumerate(pieces, 1)
    ]
    ud.append({"id": len(ud) + 1, "form": ".", "head": 1, "deprel": "punct", "end": True})
    words = ["".join(piece[0] for piece in item) for item in items]
    return {"file": "f.cha", "speaker": "CHI", "lang": "eng", "words": words, "ud": ud} | keys


@pytest.fixture(scope="session")
def tagged():
    return tagged_record


@pytest.fixture(scope="session")
def from_tiers(run, tmp_path_factory):
    """The records that `mor2ud` makes of a transcript's lines, in which a colon brings its tab."""

    def records(*lines, age="2;06."):
        path = tmp_path_factory.mktemp("tiers") / "f.cha"
        body = "".join(line.replace(": ", ":\t", 1) + "\n" for line in lines)
        path.write_text(f"{HEADER.format(age=age)}{body}@End\n", encoding="utf-8")
        return run("mor2ud", stdin=run("chat-extract", "--tiers", path.parent)).records

    return records
