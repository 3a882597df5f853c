"""Whatever a transcript holds: sound tiers with all other bytes kept, or one-line errors."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.chat.scanner import scan

WORDS = {
    "dog": "dog",
    "it's": "it's",
    "(a)bout": "about",
    "bi:g": "big",
    "moo@o": "moo",
    "猫": "猫",
}
UNCOUNTED = ["&-um", "&=laughs", "xxx", "0the", "&+d"]


def _join(parts):
    return " ".join(text for text, _ in parts), [word for _, words in parts for word in words]


def _coded(parts, code):
    text, words = _join(parts)
    return f"<{text}> {code}", [] if code in ("[/]", "[//]", "[e]") else words


# Each is (what is written, the words that count).
elements = st.recursive(
    st.sampled_from([(w, [t]) for w, t in WORDS.items()] + [(w, []) for w in UNCOUNTED])
    | st.just(("hafta [: have to]", ["have", "to"])),
    lambda inner: st.builds(
        _coded,
        st.lists(inner, min_size=1, max_size=3),
        st.sampled_from(["[/]", "[//]", "[e]", "[!]", "[*]", "[= a <b> .]"]),
    ),
    max_leaves=6,
)
mains = st.lists(elements, min_size=1, max_size=4).map(_join)
tiers = st.sampled_from(["", "%com:\tok\n", "%mor:\tn|a\n\tn|b .\n", "%gra:\t1|0|X\n", "@G:\tg\n"])
damage = st.sampled_from([*"<>[]()@$&*%+:.\t\r\n \x15\x00↫“é", "\n*", "\n%mor:", "\udcff", ""])


@st.composite
def transcripts(draw):
    utterances = draw(st.lists(st.tuples(mains, tiers), min_size=1, max_size=4))
    body = "".join(f"*CHI:\t{text} .\n{below}" for (text, _), below in utterances)
    text = f"@Begin\n@Languages:\teng\n{body}@End\n"
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text) - 7))
        text = text[:at] + draw(damage) + text[at + draw(st.integers(0, 1)) :]
    newline = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return text.replace("\n", newline).encode(errors="surrogateescape")


def without_tiers(data):
    """Blank lines and indented ones may belong to the tier above them."""
    tier = rb"(?<=[\r\n]) *%(?:mor|gra)(?![^\s:])[^\r\n]*(?:[\r\n]+[ \t][^\r\n]*)*(?:\r\n|\r|\n)"
    return re.sub(tier, b"", data)


@given(mains)
def test_generated_tiers_have_the_words_they_were_built_from(main):
    text, words = main
    assert scan(f"{text} .").words == words


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "f.cha"


@settings(max_examples=150)
@given(data=transcripts())
def test_nothing_but_the_tiers_changes(run, tagged, path, data):
    path.write_bytes(data)
    records = tagged(path)
    result = run("chat-inject", path, stdin=records)
    assert all(line.startswith("chat-inject: ") for line in result.err.splitlines())
    if result.status == 3:
        assert (result.data, result.err.count("\n")) == (b"", 1)
        return
    assert without_tiers(result.data) == without_tiers(data)
    assert result.status == any("error" in record for record in records)

    path.write_bytes(result.data)
    for old, new in zip(records, run("chat-extract", path, "--tiers").records, strict=True):
        if "error" not in old:
            assert (new.get("old_mor"), new.get("old_gra")) == (old.get("mor"), old.get("gra"))
    assert run("chat-inject", path, stdin=tagged(path)).data == result.data


@given(main=mains)
def test_retokenizing_keeps_the_letters_and_settles(run, chat, tagged, path, main):
    path.write_text(chat(f"*CHI:\t{main[0]} ."), encoding="utf-8")
    once = run("chat-inject", path, "--retokenize", stdin=tagged(path))
    path.write_bytes(once.data)
    [record] = tagged(path)
    assert (once.status, "~" in once.out) == (0, False)
    assert "".join(record["words"]) == "".join(main[1])
    assert run("chat-inject", path, "--retokenize", stdin=[record]).data == once.data
