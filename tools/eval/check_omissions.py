"""check_omissions.py CLINICAL DRAWN: how many coded errors are found once the codes are removed?

CLINICAL holds the corpora `enni` and `gillam`. Fails if too few of Gillam's omitted verb endings or
of ENNI's overregularized verbs are found. DRAWN gets 200 of the omissions that were found, drawn at
random, for someone to read.
"""

import re
import sys
from pathlib import Path
from random import Random

from morpipe import chat_extract, fast_tag, ud2profile
from tools.measure import print_table

DRAWS = 200
# For each corpus: what is looked for, its codes, where a profile has it, and the least share.
SOUGHT = {
    "gillam": (
        "omitted verb endings",
        r"(m:)?(a:)?0(ed|es|3s|ing)",
        lambda profile: [e for use in profile.morphemes for e in use.omissions],
        80,
    ),
    "enni": (
        "overregularized verbs",
        r"m:(=|\++)ed.*",
        lambda profile: profile.overregularized,
        90,
    ),
}


def uncoded(record):
    """As it was said, with the codes set aside under a key that no measure reads."""
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    words, codes = [], {}
    for at, word in enumerate(record["words"]):
        mark = marks.get(at, {})
        # The words of one replacement, as in `gots [: has got]`, were said as one.
        if "said" not in mark or mark["said"] != marks.get(at - 1, {}).get("said"):
            codes[len(words)] = mark.get("errors", ())
            words.extend(mark.get("said", word).split())
    kept = {key: record[key] for key in record.keys() - {"marks", "omitted", "uncounted"}}
    return kept | {"words": words, "text": " ".join(words), "hidden_codes": codes}


def profiles_of(folder):
    said = (it for it in chat_extract(folder) if it.get("speaker") == "CHI" and it.get("words"))
    return list(ud2profile(fast_tag(map(uncoded, said)), exclude="bch"))


def places(evidence):
    return {(it.record["file"], it.record["line"], at) for it in evidence for at in it.words}


def coded_places(profile, pattern):
    return {
        (record["file"], record["line"], at)
        for length, record in profile.utterances
        if length.left_out != "excluded"
        for at, codes in record["hidden_codes"].items()
        if any(re.fullmatch(pattern, code.strip()) for code in codes)
    }


def described(evidence):
    words = evidence.record["words"]
    marked = (f"<{word}>" if at in evidence.words else word for at, word in enumerate(words))
    place = f"{evidence.record['file']}:{evidence.record['line']}"
    return f"{place}\t{evidence.item.id}\t{' '.join(marked)}\n"


def main(clinical, drawn):
    rows, omissions = [], []
    for corpus, (name, pattern, found_in, least) in SOUGHT.items():
        profiles = profiles_of(Path(clinical, corpus))
        coded = set().union(*(coded_places(profile, pattern) for profile in profiles))
        found = coded & places(evidence for profile in profiles for evidence in found_in(profile))
        share = 100 * len(found) / len(coded)
        verdict = "met" if share >= least else "MISSED"
        rows.append([corpus, name, f"{len(found)} of {len(coded)}", f"{share:.1f}%", verdict])
        omissions += [evidence for profile in profiles for evidence in profile.tense.omitted]
    print_table(["Corpus", "Coded", "Found", "Share", "Limit"], rows)
    Path(drawn).write_text("".join(map(described, Random(0).sample(omissions, DRAWS))), "utf-8")
    return any(row[-1] != "met" for row in rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
