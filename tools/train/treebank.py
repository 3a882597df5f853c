"""Treebank sentences as trees that can be edited, for the training recipes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from morpipe.stream.misc_flags import NO_SPACE_AFTER
from morpipe.stream.records import Mwt, UdWord
from morpipe.ud.conllu import ConlluSentence, format_sentence, read_sentences

FIELDS = ("form", "lemma", "upos", "xpos", "feats", "deprel")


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

    def subtree(self) -> "set[TreeWord]":
        return {self}.union(*(child.subtree() for child in self.children))

    def child(self, *deprels: str) -> "TreeWord | None":
        return next((child for child in self.children if child.deprel in deprels), None)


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

    @property
    def root(self) -> TreeWord:
        return next(word for word in self.words if not word.head)

    def copy(self) -> "Tree":
        """A word whose head is not among the words is left without one."""
        twins = {
            w: TreeWord(w.form, w.lemma, w.upos, w.xpos, w.feats, w.deprel) for w in self.words
        }
        for word, twin in twins.items():
            twin.attach(twins.get(word.head))
        return Tree([TreeToken(t.form, [twins[w] for w in t.words], t.glued) for t in self.tokens])

    def ud(self) -> list[UdWord]:
        ids = {word: number for number, word in enumerate(self.words, 1)}
        return [
            {"id": number, "head": ids.get(word.head, 0), **{f: getattr(word, f) for f in FIELDS}}
            for word, number in ids.items()
        ]


def read(path: Path) -> Iterator[Tree]:
    return map(tree_of, read_sentences(path))


def tree_of(sentence: ConlluSentence) -> Tree:
    words = [TreeWord(*(word.get(name, "_") for name in FIELDS)) for word in sentence.ud]
    for word, row in zip(words, sentence.ud, strict=True):
        word.attach(words[row["head"] - 1] if row["head"] else None)
    ranges = {token["first"]: token for token in sentence.mwt}
    return Tree(
        [
            TreeToken(
                form,
                [words[row["id"] - 1] for row in rows],
                NO_SPACE_AFTER.of(ranges.get(rows[0]["id"], rows[0])),
            )
            for form, rows in sentence.tokens()
        ]
    )


def write(path: Path, trees: Iterable[Tree]) -> None:
    """CoNLL-U with a space after every token, which is how a tagger gets its words."""
    with path.open("w", encoding="utf-8") as file:
        for number, tree in enumerate(trees, 1):
            comments = {"sent_id": str(number), "text": " ".join(t.form for t in tree.tokens)}
            file.write(format_sentence(ConlluSentence(tree.ud(), [*_ranges(tree)], comments)))


def _ranges(tree: Tree) -> Iterator[Mwt]:
    done = 0
    for token in tree.tokens:
        if len(token.words) > 1:
            yield {"first": done + 1, "last": done + len(token.words), "form": token.form}
        done += len(token.words)
