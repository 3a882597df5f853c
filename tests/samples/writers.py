"""One conversation, written out as people and programs do. Each writer gives a name and bytes."""

import csv
import io
import json
import textwrap
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import docx
from openpyxl import Workbook

SENTENCES = [
    *("What did the duck do?", "He fell in.", "Then what?", "It’s all wet.", "No.", "Yeah."),
    *("Mommy has a café.", "Look, a big dog!", "I want more juice.", "Where is my red hat?"),
    *("A frog sat on it.", "Well, he said no.", "Tell me more.", "Okay.", "She went home."),
    "The boy and his dog looked for the little green frog behind every tree in the dark wood.",
]
# The child's label, an adult's, and whether the labels alone show which is which.
LABELS = [
    *(("C", "E", True), ("CHI", "MOT", True), ("Child", "Examiner", True), ("Zoë", "Mom", True)),
    *(("Child", "Pat Reed", True), ("Client", "Reed, Pat", True), ("child", "clinician", True)),
    *(("Kit Moss", "Dr. Lee", False), ("Speaker 1", "Speaker 2", False), ("S2", "S1", False)),
    *(("SPEAKER_01", "SPEAKER_00", False), ("Kit", "Pat", False)),
]
HEADINGS = [
    *("Language sample", "MRN: 4471", "Age: 4;02", "Date: 14 March 2025", "Child: Kit Moss"),
    *("Examiner: Pat Reed, M.S.", "Setting: the kitchen.", "Recorded at home, after lunch."),
    *("Diagnosis: Language delay", "----------", "Name: Kit   DOB: 2021-01-09"),
]
CLOSINGS = [
    *("The child was tired and did not want to go on.", "Total utterances: 12", "MLU = 3.5"),
    *("Transcribed by https://example.org", "End of sample", "Notes: shy at first."),
]
LAYOUTS = [
    *("{who}: {text}", "{who} : {text}", "*{who}:\t{text}", "**{who}:** {text}", "{who} - {text}"),
    *("[{who}] {text}", "({who}) {text}", "<{who}> {text}", "{who}\t{text}", "{who} | {text}"),
    *("{n}. {who}: {text}", "{n} {who}: {text}", "{n}\t{who}\t{text}", "• {who}: {text}"),
    *("{who}> {text}", "{who}   {text}", "{who}:\n{text}", "{who}\n{text}", "{text} ({who})"),
    *("{text}\t{who}", "{who} {text}", "[{time}] {who}: {text}", "{time} {who}: {text}"),
    *("{who} ({time}): {text}", "{who} [{time}] {text}", "{who} {time} {text}"),
    *("{who}: [{time}] {text}", "{who}: {text} [{time}]", "{who}: {text} #{time}#"),
    *("{who}  {time}\n{text}", "[{who}] {time}\n{text}", "{time} {who}\n{text}"),
    *("{time}\n{who}\n{text}", "{who}\n{time}\n{text}", "{time}\n{who}: {text}"),
    *("{who}: {text}\n{time}", "{time} - {end} {who}: {text}", "{time} --> {end}\n{who}\n{text}"),
    *("{time} {end} {who}  {text}", "[{time} --> {end}] {who}: {text}", "{time} | {who} | {text}"),
    *("{who}\t{time}\t{end}\t{text}", "{time}\t{end}\t{who}: {text}", "{who} - {time}\n{text}"),
    *("{time} - {who} - {text}", "{who} ({time} - {end})\n{text}", "{time} {who} {text}"),
]
CLOCKS = [
    lambda ms: f"{ms // 60000}:{ms // 1000 % 60:02}",
    lambda ms: f"00:{ms // 60000:02}:{ms // 1000 % 60:02}",
    lambda ms: f"00:{ms // 60000:02}:{ms // 1000 % 60:02}.{ms % 1000:03}",
    lambda ms: f"{ms // 60000} minutes {ms // 1000 % 60} seconds",
    lambda ms: f"{ms / 1000:.3f}",
    lambda ms: f"{ms / 1000:.1f}s",
]


class Said(NamedTuple):
    who: str
    text: str
    start: int
    end: int


def conversation(chance, child, adult):
    speakers = [adult, child, adult, child, *chance.choices([adult, child], k=chance.randrange(12))]
    texts = chance.sample(SENTENCES, len(speakers))
    return [
        Said(who, text, 1000 + 3500 * at, 3500 + 3500 * at)
        for at, (who, text) in enumerate(zip(speakers, texts, strict=True))
    ]


def some(chance, lines):
    return chance.sample(lines, chance.randrange(4))


def typed_lines(chance, said):
    layout, clock = chance.choice(LAYOUTS), chance.choice(CLOCKS)
    wraps = layout.endswith((": {text}", "\n{text}")) and chance.random() < 0.3
    gap = chance.choice([[], [""]])
    lines = [*some(chance, HEADINGS), *chance.choice([[], [""]])]
    for n, (who, text, start, end) in enumerate(said, 1):
        text = textwrap.fill(text, 68) if wraps else text
        turn = layout.format(n=n, who=who, text=text, time=clock(start), end=clock(end))
        lines += [*turn.split("\n"), *gap]
        lines += ["[the phone rings]"] if chance.random() < 0.05 else []
    return [*lines, "", *some(chance, CLOSINGS)]


def as_text(chance, said):
    text = chance.choice(["\n", "\r\n"]).join(typed_lines(chance, said))
    return "s.txt", text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def rows_of(chance, said):
    clock, has_header = chance.choice(CLOCKS[:3] + CLOCKS[4:5]), chance.random() < 0.7
    cells = {
        chance.choice(["Speaker", "who"]): [it.who for it in said],
        chance.choice(["Text", "Utterance", "What was said"]): [it.text for it in said],
    }
    if chance.random() < 0.5:
        cells = {"Start": [clock(it.start) for it in said], **cells}
    if chance.random() < 0.3:
        cells = {"#": [str(n + 1) for n in range(len(said))], **cells}
    if has_header and chance.random() < 0.3:
        cells["Notes"] = [chance.choice(["", "points at it"]) for _ in said]
    titles = chance.sample(list(cells), len(cells)) if has_header else list(cells)
    rows = [[cells[title][at] for title in titles] for at in range(len(said))]
    above = [[line] for line in some(chance, HEADINGS)]
    return [*above, *[titles] * has_header, *rows, [], *([it] for it in some(chance, CLOSINGS))]


def as_csv(chance, said):
    separator = chance.choice(",;\t")
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows_of(chance, said))
    return chance.choice(["s.csv", "s.txt"]), text.getvalue().encode()


def as_workbook(chance, said):
    book = Workbook()
    for row in rows_of(chance, said):
        book.active.append(row)
    book.save(data := io.BytesIO())
    return "s.xlsx", data.getvalue()


def as_word(chance, said):
    document = docx.Document()
    rows = (
        rows_of(chance, said)
        if chance.random() < 0.5
        else [[it] for it in typed_lines(chance, said)]
    )
    table = None
    for row in rows:
        if len(row) < 2:
            document.add_paragraph("".join(row))
            continue
        table = table or document.add_table(0, len(row))
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(data := io.BytesIO())
    return "s.docx", data.getvalue()


def as_rtf(chance, said):
    text = "\\par\n".join(typed_lines(chance, said)).replace("\t", "\\tab ")
    escaped = "".join(it if it.isascii() else f"\\u{ord(it)}?" for it in text)
    return "s.rtf", f"{{\\rtf1\\ansi {escaped}}}".encode()


def as_captions(chance, said):
    shape = chance.choice(["{}: {}", "[{}]: {}", "<v {}>{}</v>", "{}\n{}", "- [{}] {}"])
    is_vtt = chance.random() < 0.5
    cues = []
    for n, (who, text, start, end) in enumerate(said, 1):
        times = f"{CLOCKS[2](start)} --> {CLOCKS[2](end)}".replace(".", ",."[is_vtt])
        cues.append(f"{n}\n{times}\n{shape.format(who, textwrap.fill(text, 42))}\n\n")
    return "s.vtt", ("WEBVTT\n\n" * is_vtt + "".join(cues)).encode()


def timed_words(said):
    for who, text, start, end in said:
        step = (end - start) // len(words := text.split())
        for at, word in enumerate(words):
            yield Said(who, word, start + step * at, start + step * (at + 1))


def as_json(chance, said):
    unit = chance.choice([1, 1000])

    def objects(items, key):
        return [
            {key: it.text, "start": it.start / unit, "end": it.end / unit, "speaker": it.who}
            for it in items
        ]

    words, whole = objects(timed_words(said), "word"), " ".join(it.text for it in said)
    result = chance.choice(
        [
            {"segments": objects(said, "text")},
            {"results": {"utterances": objects(said, "transcript")}},
            {"text": whole, "words": words},
            {"segments": [{"text": whole, "speaker": said[0].who, "words": words}]},
        ]
    )
    return "s.json", json.dumps(result, indent=chance.choice([None, 1])).encode()


def tiers_of(chance, said):
    """By name: the speaker, and the annotations."""
    shape, tiers = chance.choice(["{}", "{}-utterance", "tx@{}"]), {}
    for who in dict.fromkeys(it.who for it in said):
        own = [it for it in said if it.who == who]
        tiers[shape.format(who)] = who, own
        if chance.random() < 0.5:
            tiers[f"{who}-words"] = who, list(timed_words(own))
        if chance.random() < 0.5:
            tiers[f"gloss@{who}"] = who, [own[0]._replace(text="a gloss")]
    return tiers


def as_elan(chance, said):
    slots, tiers = [], []
    for name, (who, annotations) in tiers_of(chance, said).items():
        participant = quoteattr(chance.choice([who, who, ""]) if name.endswith("s") else who)
        tiers.append(f"<TIER TIER_ID={quoteattr(name)} PARTICIPANT={participant}>")
        for it in annotations:
            at = len(slots)
            slots += [it.start, it.end]
            tiers.append(
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{at}" TIME_SLOT_REF1="t{at}"'
                f' TIME_SLOT_REF2="t{at + 1}"><ANNOTATION_VALUE>{escape(it.text)}'
                "</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
            )
        tiers.append("</TIER>")
    order = [f'<TIME_SLOT TIME_SLOT_ID="t{at}" TIME_VALUE="{ms}"/>' for at, ms in enumerate(slots)]
    lines = ["<ANNOTATION_DOCUMENT><TIME_ORDER>", *order, "</TIME_ORDER>", *tiers]
    return "s.eaf", "\n".join([*lines, "</ANNOTATION_DOCUMENT>"]).encode()


def as_elan_export(chance, said):
    clocks = chance.choice([[str], [CLOCKS[4]], [CLOCKS[2], CLOCKS[4]]])
    rows = [
        [name, who, *(clock(ms) for ms in (start, end, end - start) for clock in clocks), text]
        for name, (who, annotations) in tiers_of(chance, said).items()
        for _, text, start, end in annotations
    ]
    return "s.txt", "\n".join(map("\t".join, rows)).encode()


def as_textgrid(chance, said):
    tiers = tiers_of(chance, said)
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 99, "<exists>"]
    lines.append(len(tiers))
    for name, (_, annotations) in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 99, len(annotations)]
        for it in annotations:
            lines += [it.start / 1000, it.end / 1000, f'"{it.text}"']
    return "s.TextGrid", "".join(f"{it}\n" for it in lines).encode(
        chance.choice(["utf-8", "utf-16"])
    )


WRITERS = [
    *(as_text, as_csv, as_workbook, as_word, as_rtf, as_captions, as_json),
    *(as_elan, as_elan_export, as_textgrid),
]
