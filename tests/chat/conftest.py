import pytest

HEADER = (
    "@UTF8\n@Begin\n@Languages:\teng, spa\n@Participants:\tCHI Target_Child, MOT Mother\n"
    "@ID:\teng|farm|CHI|2;06.|female|||Target_Child|||\n@ID:\teng|farm|MOT|||||Mother|||\n"
)


@pytest.fixture(scope="session")
def chat():
    """A transcript whose first utterance is on line 7."""
    return lambda *lines: HEADER + "".join(f"{line}\n" for line in lines) + "@End\n"


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write a file in a scratch folder, which is the working folder."""
    monkeypatch.chdir(tmp_path)

    def save(content, name="f.cha"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def tagged(run):
    """Extract, and give every word the tag `x`. A word is cut before an apostrophe."""

    def tag(record):
        if record.get("words") and not {"skip", "error"} & record.keys():
            cuts = [word.replace("'", " '").split(" ") for word in record["words"]]
            cuts = [[piece for piece in cut if piece] for cut in cuts]
            pieces = [(index, piece) for index, cut in enumerate(cuts) for piece in cut]
            items = ["~".join(f"x|{piece}" for piece in cut) for cut in cuts]
            record["ud"] = [{"id": n, "form": p, "word": w} for n, (w, p) in enumerate(pieces, 1)]
            record["mor"] = " ".join([*items, record.get("end", ".")])
            record["gra"] = " ".join(
                ["1|0|ROOT", *(f"{n}|1|DEP" for n in range(2, len(pieces) + 2))]
            )
            record["model"] = "toy"
        return record

    return lambda *arguments: [tag(r) for r in run("chat-extract", *arguments).records]
