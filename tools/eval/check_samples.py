"""check_samples.py CORPUS OUT: write transcripts out as people type them, and read them back.

The words of the corpus's first three files become typed lines and SALT, and go through text2chat.
Each speaker's MLU must come back within 1%. OUT also gets what text2chat makes of the examples
and of random text, so that a validator can be run on the whole folder.
"""

import logging
import random
import re
import sys
from pathlib import Path

from morpipe import MorpipeError, chat_extract, fast_tag, text2chat, ud2mlu
from morpipe.samples.formats import READERS
from morpipe.samples.text2chat import convert
from tools.measure import print_table

FILES = 3
TOLERANCE = 0.01
FUZZED = 6000
PIECES = [
    *"()[]{}<>*%&$+=-–—…\"“”'’.,;:?!^~/|@#_\\‡„\t\n\n0",
    *[" "] * 12,
    *("\nC: ", "\nC ", "\nE: ", "\nE ", "\n$ Child, Examiner\n", "\nspeaker,text\n", "\nC,"),
    *("\n00:00:01,000 --> 00:00:02,000\n", "\n00:00:01,500 --> 00:00:09,000\n", "\n[0:03] C: "),
    *("I ", "I ", "the dog ", "the dog ", "Go", "um ", "X ", "xx", "www", "21", "3:30", " :03 "),
    *("/ed", "/*s", "/z", "[EO:went]", "[EU]", "[/]", "[//]", "[: a b]", "[*]", "[D]", "@o", "&-"),
    *("@s ", "[- eng] ", "+me", "/ito", "b_ _oy", "\nAge: 4;2\n", "\n%com: ", "\nMom  0:03\n"),
    *(
        "(laughs)",
        "(um)",
        "(the dog) ",
        "((",
        "))",
        "Mr.",
        "é",
        "ˈ",
        "²",
        "٣",
        "你",
        "😀",
        "\u0301",
    ),
]
ENDINGS = {"Number=Plur": "s", "Tense=Past": "ed", "Person=3": "3s", "VerbForm=Part": "ing"}


def slashed(word, pieces):
    """`stop/ed` for *stopped*, by the tagger's lemma, as a SALT transcriber would have it."""
    if len(pieces) == 2 and "'" in pieces[1]["form"] and word not in ("won't", "don't", "ain't"):
        host, clitic = (piece["form"] for piece in pieces)
        is_possessive = pieces[1]["upos"] == "PART" and clitic == "'s"
        return "can/'t" if word == "can't" else f"{host}/{'z' if is_possessive else clitic}"
    lemma, feats = pieces[0].get("lemma", word), pieces[0].get("feats", "")
    if len(pieces) == 1 and pieces[0]["upos"] in ("NOUN", "VERB") and len(word) > len(lemma):
        for feature, ending in ENDINGS.items():
            if feature in feats and word.endswith(ending.lstrip("3")) and word[:2] == lemma[:2]:
                return f"{lemma}/{ending}"
    return word


def sentence(words, record, ends):
    text = " ".join(["XXX"] * record.get("unintelligible", 0) + words)
    text = re.sub(" [,‡„]", ",", text)
    end = record.get("end", ".")
    return text and text[0].upper() + text[1:] + ends.get(end, end[-1])


def as_typed(records):
    for record in records:
        text = sentence(record["words"], record, {"+...": "…", "+/.": " —"})
        yield f"{record['speaker'].title()}: {text.replace(chr(39), '’')}"


def as_salt(records):
    """SALT tells speakers by their initials, so the others than the child are pooled."""
    yield "$ Child, Examiner"
    for record in records:
        pieces = [
            [w for w in record.get("ud", ()) if w.get("word") == at]
            for at in range(len(record["words"]))
        ]
        words = [slashed(*pair) for pair in zip(record["words"], pieces, strict=True)]
        text = sentence(words, record, {"+...": ">", "+/.": "^"})
        yield f"{'C' if record['speaker'] == 'CHI' else 'E'} {text}"


def lengths(records):
    """Of the child, and of the others together."""
    pooled = (r | {"speaker": "child" if r["speaker"] == "CHI" else "adults"} for r in records)
    return {row.speaker: row for row in ud2mlu(pooled)}


def round_trips(corpus, out):
    for path in sorted(corpus.glob("*.cha"))[:FILES]:
        records = list(fast_tag(chat_extract(path)))
        before = lengths(records)
        for suffix, lines in (("txt", as_typed), ("slt", as_salt)):
            sample = out / f"{path.stem}.{suffix}"
            sample.write_text("\n".join(lines(records)), encoding="utf-8")
            back = out / f"{path.stem}-{suffix}.cha"
            back.write_text(text2chat(sample, cut=False), encoding="utf-8")
            for who, row in lengths(fast_tag(chat_extract(back))).items():
                changes = [
                    getattr(row, column) / getattr(before[who], column) - 1
                    for column in ("mlu_words", "mlu_morphemes")
                ]
                yield sample.name, who, changes


def fuzz(out):
    """Anything but a message would end the check with its traceback."""
    chance, written = random.Random(1), 0
    for number in range(FUZZED):
        form = chance.choice([None, "text", "text", "salt", "salt", "salt", *READERS])
        lang = chance.choice(["eng", "eng", "spa,eng", None])
        text = "".join(chance.choices(PIECES, k=chance.randrange(1, 40)))
        text = f"{'C' if form == 'salt' else 'C:'} {text}"
        try:
            chat = convert(text.encode(), "fuzz", form=form, child="C", lang=lang).text
        except MorpipeError:
            continue
        (out / f"fuzz-{number}.cha").write_text(chat, encoding="utf-8")
        written += 1
    return written


def main(corpus, out):
    out = Path(out)
    out.mkdir(parents=True, exist_ok=True)
    logging.getLogger("morpipe").setLevel(logging.ERROR)
    trips = list(round_trips(Path(corpus), out))
    rows = ([name, who, *(f"{change:+.2%}" for change in changes)] for name, who, changes in trips)
    print_table(["Written as", "Speakers", "MLU in words", "In morphemes"], rows)
    for example in Path("examples").glob("sample*"):
        (out / f"{example.name}.cha").write_text(text2chat(example), encoding="utf-8")
    print(f"{FUZZED:,} random samples: {fuzz(out):,} converted, the others refused with a message")
    return int(any(abs(change) > TOLERANCE for *_, changes in trips for change in changes))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
