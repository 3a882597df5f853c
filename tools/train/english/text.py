"""Write the plain English that a teacher labels for the bundled model.

    python -m tools.train.english.text DATA/text build/english/unlabelled.txt

Conversation, children's stories and WordNet's examples: mostly as a transcriber would type them,
partly as prose, and partly as a small child would say them.
"""

import gzip
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from morpipe.languages.english.tagging.inflection import PAST, THIRD
from morpipe.languages.english.tagging.respelling import respelling
from morpipe.stream.terminators import PLAIN_TERMINATORS
from tools.train.english.vocabulary import (
    ANIMALS,
    COMMON,
    LEXICON,
    PEOPLE,
    ing_form,
    intransitive_verbs,
    topic,
)
from tools.train.english.wordnet import FILES, rarities, synsets

TOKEN = re.compile(r"\w+(?:(?:['-]|(?<=\d)[.,:](?=\d))\w+)*(?:(?<=in)')?|\.{2,}|\S")
SMALL_WORDS = {"a", "an", "the", "is", "are", "am", "was", "were", "to", "will", "does", "did"}
SMALL_CLITICS = re.compile(r"'(?:s|m|re|ll)$")
PROSE_SHARE = 0.08  # of the conversation
EXAMPLES_SHARE = 0.3  # of WordNet's, which are far from talk, and take as long to label
COMMA_SHARE = 0.5
LONGEST_TELEGRAPHIC = 9
TWO_WORD_UTTERANCES = 16_000

Line = list[str]


def tokens(text: str) -> Line:
    """As the taggers are shown them: `cos` is `because`."""
    found = []
    for token in TOKEN.findall(text.replace("’", "'")):
        standard = respelling(token, LEXICON)
        found += standard.words if standard else [token]
    return found


def read(path: Path) -> list[Line]:
    return list(map(tokens, gzip.decompress(path.read_bytes()).decode().splitlines()))


def wordnet_examples() -> list[Line]:
    examples = (text for upos in FILES for one in synsets(upos).values() for text in one.examples)
    return [line for line in map(tokens, dict.fromkeys(examples)) if len(line) > 2]


def names_in(lines: list[Line]) -> set[str]:
    """Words that have a capital even inside a sentence."""
    inside = Counter(token.partition("'")[0] for line in lines for token in line[1:])
    return {
        word for word, count in inside.items() if word.istitle() and count > inside[word.lower()]
    }


def as_prose(line: Line) -> Line:
    first, *rest = line
    return [first[0].upper() + first[1:], *rest, *["."] * line[-1][-1].isalnum()]


def as_transcript(line: Line, names: set[str], *, commas: bool) -> Line:
    end = next((token for token in reversed(line[-2:]) if token in PLAIN_TERMINATORS), ".")
    text = " ".join(token for token in line if token[0].isalnum() or (commas and token == ","))
    if not (words := text.strip(", ").split()):
        return []
    first = words[0].partition("'")[0]
    if first not in names and LEXICON.readings(first):
        words[0] = words[0].lower()
    return [*words, end]


def as_a_child(line: Line, random: Random) -> Line:
    """Without most small words, and the endings of what can hardly be anything but a verb."""
    said = []
    for token in line:
        if random.random() < 0.2 or token == "let's":
            said.append(token)
        elif token not in SMALL_WORDS:
            likeliest = next(iter(LEXICON.readings(token)), None)
            is_verb = likeliest and likeliest.feats in (THIRD, PAST) and likeliest.lemma != "be"
            said.append(likeliest.lemma if is_verb else SMALL_CLITICS.sub("", token))
    return said if said != line and len(said) > 2 else []


def two_word_utterances(stories: list[Line], random: Random) -> Iterator[Line]:
    """*the dog bark* and *dog bowl* alike: the teacher knows which is a verb."""
    said = Counter(token for line in stories for token in line)
    common = [
        word for word, count in said.items() if rarities().get(word, 99) <= COMMON and count > 2
    ]
    beings = [word for word in common if topic(word) in (ANIMALS, PEOPLE) and is_mostly_noun(word)]
    weights = [said[word] ** 0.5 for word in beings]
    verbs = intransitive_verbs()
    verbs = verbs + 3 * [verb for verb in verbs if said[verb] or said[ing_form(verb)]]
    for being in random.choices(beings, weights, k=TWO_WORD_UTTERANCES):
        verb = random.choice(verbs)
        second = random.choice((verb, verb, ing_form(verb), random.choice(common)))
        yield [*["the"] * (random.random() < 0.3), being, second, "."]


def is_mostly_noun(word: str) -> bool:
    return LEXICON.readings(word)[0].upos == "NOUN"


def lines(folder: Path) -> Iterator[Line]:
    random = Random("English text")
    talk, stories = read(folder / "en-cabnc.txt.gz"), read(folder / "en-storybooks.txt.gz")
    examples = [line for line in wordnet_examples() if random.random() < EXAMPLES_SHARE]
    names = names_in(talk + stories + examples)
    for source, as_written, as_spoken, as_childs in (
        (talk, PROSE_SHARE, 1 - PROSE_SHARE, 0.25),
        (stories, 1, 1, 1),
        (examples, 0.8, 0.25, 0.25),
    ):
        for line in filter(None, source):
            if (chance := random.random()) < as_written:
                yield as_prose(line)
            if 1 - chance <= as_spoken:
                yield as_transcript(line, names, commas=random.random() < COMMA_SHARE)
            if len(line) <= LONGEST_TELEGRAPHIC and random.random() < as_childs:
                yield as_a_child(as_transcript(line, names, commas=False), random)
    yield from two_word_utterances(stories, random)


def main(folder: Path, target: Path) -> None:
    distinct = list(dict.fromkeys(" ".join(line) for line in lines(folder) if line))
    Random("order").shuffle(distinct)
    target.write_text("".join(f"{line}\n" for line in distinct), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
