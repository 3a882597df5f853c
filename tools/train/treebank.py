"""Treebank sentences as trees that can be edited, for the training recipes."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path


@dataclass(eq=False)
class TreeWord:
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    deprel: str
    head: "TreeWord | None" = None
    children: "list[TreeWord]" = field(default_factory=list)

    def attach(self, head: "TreeWord | None") -> None:
        if self.head:
            self.head.children.remove(self)
        self.head = head
        if head:
            head.children.append(self)


@dataclass(eq=False)
class TreeToken:
    """What is written between spaces: one word, or the several of a contraction."""

    form: str
    words: list[TreeWord]
    glued: bool = False  # no space follows it in the treebank's text

    def respell(self, *forms: str) -> None:
        for word, form in zip(self.words, forms, strict=True):
            word.form = form
        self.form = "".join(forms)


@dataclass
class Tree:
    tokens: list[TreeToken]

    @property
    def words(self) -> list[TreeWord]:
        return [word for token in self.tokens for word in token.words]

    def copy(self) -> "Tree":
        twins = {word: replace(word, head=None, children=[]) for word in self.words}
        for word, twin in twins.items():
            twin.attach(twins.get(word.head))
        return Tree([replace(one, words=[twins[w] for w in one.words]) for one in self.tokens])


def read(path: Path) -> Iterator[Tree]:
    """The sentences of a gzipped CoNLL-U file."""
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        yield parse([line.split("\t") for line in block.split("\n") if line[0] != "#"])


def parse(rows: list[list[str]]) -> Tree:
    tokens: list[TreeToken] = []
    heads: list[int] = []
    covered = 0
    for number, form, lemma, upos, xpos, feats, head, deprel, _, misc in rows:
        if "-" in number:
            covered = int(number.split("-")[1])
            tokens.append(TreeToken(form, [], "SpaceAfter=No" in misc))
        elif number.isdigit():
            if int(number) > covered:
                tokens.append(TreeToken(form, [], "SpaceAfter=No" in misc))
            tokens[-1].words.append(TreeWord(form, lemma, upos, xpos, feats, deprel))
            heads.append(int(head))
    sentence = Tree(tokens)
    words = sentence.words
    for word, index in zip(words, heads, strict=True):
        word.attach(words[index - 1] if index else None)
    return sentence


def write(path: Path, sentences: Iterable[Tree]) -> None:
    """CoNLL-U with a space after every token, which is how a tagger gets its words."""
    with path.open("w", encoding="utf-8") as file:
        for number, sentence in enumerate(sentences, 1):
            text = " ".join(token.form for token in sentence.tokens)
            print(
                f"# sent_id = {number}\n# text = {text}", *lines(sentence), "", sep="\n", file=file
            )


def lines(sentence: Tree) -> Iterator[str]:
    ids = {word: number for number, word in enumerate(sentence.words, 1)}
    for token in sentence.tokens:
        if len(token.words) > 1:
            yield f"{ids[token.words[0]]}-{ids[token.words[-1]]}\t{token.form}" + "\t_" * 8
        for word in token.words:
            head = ids[word.head] if word.head else 0
            tags = word.lemma, word.upos, word.xpos, word.feats
            yield "\t".join(map(str, (ids[word], word.form, *tags, head, word.deprel, "_", "_")))
