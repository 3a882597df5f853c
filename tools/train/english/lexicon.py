"""Print the table of English forms that `build_lexicon` makes the lexicon from.

    python -m tools.train.english.lexicon > forms.tsv

Lemmas and irregular forms are WordNet's. SCOWL says which of them are in use, and how regular forms
are spelled. Where two lemmas would give one form, as *leaf* and *leave* do, the commoner has it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from morpipe.languages.english.tagging.inflection import BARE, ING, PAST, PLURAL, THIRD
from morpipe.languages.english.word_lists import PLURAL_ONLY, UNCHANGING_PASTS, UNCHANGING_PLURALS
from tools.train.english.wordnet import FILES, irregular_forms, rarities, senses, uses

UNLISTED = 90  # the rarity of a word that SCOWL lacks
EVERYDAY = 50  # a word this common has all its regular forms, even a child's *goed* and *foots*
IN_PHRASES = 35
DEGREES = {"er": "Degree=Cmp", "est": "Degree=Sup"}
SHORT_END = re.compile(r"(?:[^aeiou]|qu|^)[aeiouy][^aeiouwxy]$")
ONE_SYLLABLE = re.compile(r"[^aeiouy]*(?:qu)?[aeiouy][^aeiouy]")


@cache
def listed(heading: str) -> list[str]:
    """A section of forms.txt."""
    text = Path(__file__).with_name("forms.txt").read_text(encoding="utf-8")
    return text.partition(f"[{heading}]")[2].partition("[")[0].split()


def rarity(word: str) -> int:
    return rarities().get(word, UNLISTED)


def with_s(lemma: str, upos: str) -> list[str]:
    if re.search("[^aeiou]y$", lemma):
        return [lemma[:-1] + "ies", lemma + "s"]
    if re.search("(?:[sxz]|sh)$", lemma):
        return [lemma + "es"]
    if re.search("(?:ch|o)$", lemma):
        both = [lemma + "es", lemma + "s"]
        return [form for form in both if form in rarities()] or both
    return [lemma + "s", *([lemma[:-3] + "men"] if upos == "NOUN" and lemma[-3:] == "man" else [])]


def with_ending(lemma: str, ending: str) -> list[str]:
    """The ways in which *-ing*, *-ed*, *-er* or *-est* may be added."""
    if ending == "ing" and lemma.endswith("ie"):
        return [lemma[:-2] + "ying", lemma + ending]
    if ending == "ing" and re.search("(?:[eoy]e|^be|[ai]nge|age)$", lemma):
        return [lemma + ending, *([lemma[:-1] + ending] if lemma.endswith("ge") else [])]
    if lemma.endswith("e"):
        return [lemma[:-1] + ending]
    if ending != "ing" and re.search("[^aeiou]y$", lemma):
        return [lemma[:-1] + "i" + ending]
    if not SHORT_END.search(lemma):
        return [lemma + ending]
    doubled = lemma + ("k" if lemma.endswith("c") else lemma[-1]) + ending
    both = [doubled] if ONE_SYLLABLE.fullmatch(lemma) else [lemma + ending, doubled]
    return [form for form in both if form in rarities()] or both


def lemmas(upos: str) -> set[str]:
    found = {
        word
        for word, synsets in senses(upos).items()
        if word in rarities() and len(word) > 1 and any(word in one.words for one in synsets)
    }
    if upos == "NOUN":
        found |= {*listed("nouns that they lack"), *PLURAL_ONLY}
    if upos == "VERB":
        found |= set(listed("verbs that they lack"))
    return found


def verb_feature(form: str) -> str:
    if form.endswith("s") and form != "was":
        return THIRD
    return ING if form.endswith("ing") else BARE if form in ("am", "are") else PAST


def inflections(lemma: str, upos: str) -> Iterator[tuple[str, str]]:
    """Each form that a lemma may have, with its one telling feature."""
    irregular = [form for form in irregular_forms(upos).get(lemma, []) if form in rarities()]
    if upos == "NOUN":
        same = lemma in UNCHANGING_PLURALS
        yield lemma, ""
        for form in [*irregular, *with_s(lemma, upos), *[lemma] * same]:
            yield form, PLURAL
        for form in twice_marked(lemma, upos, irregular):
            yield form, PLURAL
    elif upos == "VERB":
        yield lemma, BARE
        for form in [*irregular, *with_s(lemma, upos), *with_ending(lemma, "ing")]:
            yield form, verb_feature(form)
        for form in [*with_ending(lemma, "ed"), *[lemma] * (lemma in UNCHANGING_PASTS)]:
            yield form, PAST
        for form in twice_marked(lemma, upos, irregular):
            yield form, PAST
    else:
        yield lemma, ""
        for ending, degree in DEGREES.items():
            for form in [*irregular, *with_ending(lemma, ending)]:
                if form in rarities() and form.endswith("st") == (ending == "est"):
                    yield form, degree


def twice_marked(lemma: str, upos: str, irregular: list[str]) -> Iterator[str]:
    """A child's *broked* and *feets*: an irregular form with the regular ending as well."""
    for form in irregular if rarity(lemma) <= IN_PHRASES else ():
        if not form.endswith(("s", "ed", "ing")) and form not in ("am", "are"):
            marked = with_s(form, upos)[:1] if upos == "NOUN" else with_ending(form, "ed")
            yield from (word for word in marked if rarity(word) > EVERYDAY)


def unlisted_lemmas(upos: str, known: set[str], covered: set[str]) -> Iterator[str]:
    """Words of SCOWL that WordNet lacks as nouns or verbs, though they inflect as such."""
    for word in rarities().keys() - known:
        if upos == "NOUN":
            needed = [with_s(word, upos)]
        else:
            needed = [with_ending(word, "ing"), with_ending(word, "ed")]
        if len(word) > 2 and all(rarities().keys() & set(forms) - covered for forms in needed):
            yield word


def likelihood(lemma: str, upos: str) -> float:
    return (uses()[lemma, upos] + 1) / rarity(lemma) ** 2


def readings(upos: str) -> dict[str, dict[str, str]]:
    """For each form and feature, the likeliest lemma."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    known = lemmas(upos)

    def add(words: set[str]) -> None:
        for lemma in sorted(words, key=lambda word: (-likelihood(word, upos), word)):
            for form, feature in inflections(lemma, upos):
                if is_likely(form, lemma, upos, known):
                    found[form].setdefault(feature, lemma)

    add(known)
    if upos in ("NOUN", "VERB"):
        add(set(unlisted_lemmas(upos, known, set(found))))
    return found


def is_likely(form: str, lemma: str, upos: str, known: set[str]) -> bool:
    """Not *gas* as the plural of *ga*, nor *bed* as the past of *be*."""
    if form == lemma or form in irregular_forms(upos).get(lemma, ()):
        return True
    if form in known and (rarity(lemma) > rarity(form) + 20 or len(lemma) < 3):
        return False
    return form in rarities() or rarity(lemma) <= EVERYDAY or lemma not in rarities()


def correct(table: dict[str, dict[str, dict[str, str]]]) -> None:
    for form, nouns in table["NOUN"].items():
        if "" in nouns and nouns.get(PLURAL, form) != form:  # WordNet has *shoes* and *oxen*
            if form.endswith(("ss", "us", "ics")):
                del nouns[PLURAL]
            elif form.endswith(("s", "en")) and rarity(nouns[PLURAL]) <= EVERYDAY:
                del nouns[""]
    for form in PLURAL_ONLY:
        table["NOUN"][form] = {"": form, PLURAL: form}
    for form in listed("pasts that are seldom verbs of their own"):
        if PAST in table["VERB"][form]:
            table["VERB"][form].pop(BARE, None)
    for form, lemma in (pair.split(":") for pair in listed("pasts of dialects")):
        table["VERB"][form] = {PAST: lemma}
    for form, lemma in (pair.split(":") for pair in listed("plurals and their lemmas")):
        table["NOUN"][form] = {PLURAL: lemma} | ({"": form} if form == lemma else {})


def phrases() -> Iterator[tuple[str, str, str, str]]:
    """Compounds and idioms of everyday words, as CHAT joins them, unless they may be verbs."""
    for upos in ("ADV", "NOUN", "ADJ"):
        for entry, synsets in senses(upos).items():
            *words, last = parts = re.split("[_-]", entry)
            phrase = "_".join(parts)
            is_common = all(rarity(part) <= IN_PHRASES for part in parts)
            is_name = not any(entry in synset.words for synset in synsets)
            if words and is_common and not is_name and phrase not in senses("VERB"):
                yield phrase, upos, phrase, ""
                if upos == "NOUN" and not last.endswith("s"):
                    yield "_".join([*words, with_s(last, upos)[0]]), upos, phrase, PLURAL


def rows() -> Iterator[tuple[str, str, str, str]]:
    table = {upos: readings(upos) for upos in FILES}
    correct(table)
    for form in sorted({*rarities(), *(form for forms in table.values() for form in forms)}):
        found = [
            (form, upos, lemma, feature)
            for upos, forms in table.items()
            for feature, lemma in forms.get(form, {}).items()
        ]
        found.sort(key=lambda row: -likelihood(row[2], row[1]))
        yield from found or [(form, "X", form, "")]
    yield from phrases()
    for name, size in sorted([*rarities("upper").items(), *rarities("proper-names").items()]):
        if name.istitle() and size <= EVERYDAY:
            yield name, "PROPN", name, ""
    for synset in (one for synsets in senses("ADJ").values() for one in synsets):
        for word in synset.words:
            if word.istitle() and word in rarities("upper"):
                yield word, "ADJ", word, ""


if __name__ == "__main__":
    for row in dict.fromkeys(rows()):
        print(*row, sep="\t")
