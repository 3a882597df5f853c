"""Clauses run together, as in a story that a child tells and someone types without stops."""

from collections.abc import Iterator
from random import Random
from typing import TypeVar

from tools.train.editing import new_word, place, prepend, remove, reword, token_of
from tools.train.english.dialects import Dialects
from tools.train.english.features import HELPERS
from tools.train.english.talk import Talk
from tools.train.english.transcribing import mark
from tools.train.english.variants import Variants, clause, is_pronoun, simplify
from tools.train.treebank import Tree, TreeWord

T = TypeVar("T")

CLAUSES = {1: 14, 2: 36, 3: 22, 4: 14, 5: 9, 6: 5}  # in a sentence, and how often
JOINERS = {
    "and": 40, "and then": 20, "": 8, "then": 7, "but": 7, "so": 6, "and so": 2, "because": 3,
    "but then": 1, "so then": 1,
}  # fmt: skip
OPENERS = {"": 50, "and": 20, "and then": 14, "then": 10, "so": 4, "but": 2}
KINDS = {"plain": 74, "quoted": 10, "paired": 9, "set in time": 4, "elliptical": 3}
STRANDED = (
    ("could", "could", "MD"),
    ("did", "do", "VBD"),
    ("would", "would", "MD"),
    ("does", "do", "VBZ"),
)
SAYING = {"said": "say", "asked": "ask", "says": "say", "yelled": "yell", "goes": "go"}
NO_PART_OF_A_CLAUSE = {"parataxis", "reparandum", "discourse", "vocative", "dep", "list"}
LONGEST_CLAUSE = 13
CAPITAL_SHARE = 0.15  # some transcribers keep the capital of a sentence whose stop they leave out


class Stories:
    """Sentences of story-like clauses. `said` and `childes` must be written as CHAT."""

    def __init__(self, said: list[Tree], childes: list[Tree], variants: Variants) -> None:
        self._variants, self._random = variants, variants.random
        self._dialects = Dialects(variants)
        clauses = [*filter(is_clause, said), *filter(is_clause, childes * 3)]
        unchanging = variants.of(childes, Talk(variants).told, 600)
        told = [tree for tree in clauses if is_about_others(tree)] + [*unchanging]
        self._pasts = [tree for tree in told if tense(tree) == "VBD"]
        self._presents = [tree for tree in told if tense(tree) != "VBD"]
        self._remarks = clauses
        self._quotes = [tree for tree in childes if 1 < len(tree.words) <= 9 and is_plain(tree)]

    def sentence(self) -> Tree:
        random = self._random
        pools = random.choices(
            ([self._pasts], [self._pasts, self._presents], [self._remarks]), (6, 2, 2)
        )[0]
        joiners = JOINERS | {"": 120} if pools[0] is self._remarks else JOINERS
        manner = random.choices(("plain", "young", "sparse", "dialect"), (62, 20, 8, 10))[0]
        story = self._clause(random.choice(pools), manner)
        self._open(story, self._drawn(OPENERS))
        first = last = story.root
        for _ in range(self._drawn(CLAUSES) - 1):
            joiner, part = self._drawn(joiners), self._clause(random.choice(pools), manner)
            verb = part.root
            head, verb.deprel = last if joiner == "because" else first, _relation(joiner)
            may_share = joiner in ("and", "and then", "") and last.xpos == verb.xpos
            if may_share and random.random() < 0.22 and _lose_subject(part):
                head, verb.deprel = last, "conj"
            elif joiner:
                self._echo_subject(last, part)
            self._open(part, joiner)
            verb.attach(head)
            story.tokens += part.tokens
            last = last if head is last and last is not first else verb
        story.tokens.append(mark(".", first))
        return story

    def _drawn(self, weights: dict[T, int]) -> T:
        return self._random.choices(list(weights), list(weights.values()))[0]

    def _clause(self, pool: list[Tree], manner: str) -> Tree:
        """Without its terminator."""
        random = self._random
        kind = self._drawn(KINDS) if pool is not self._remarks else "plain"
        if kind in ("quoted", "elliptical"):
            return self._quotation() if kind == "quoted" else self._ellipsis()
        tree = self._shortish(pool)
        _, subject = clause(tree)
        is_free = subject and len(tree.tokens[0].words) == 1 and subject is tree.words[0]
        if is_free and subject.form in ("he", "she") and random.random() < 0.3:
            self._recast(tree, subject)
        if kind == "paired":
            self._pair(tree)
        elif kind == "set in time":
            tree = self._with_time(tree, self._shortish(pool))
        if manner == "dialect":
            self._dialects.african_american(tree)
        elif manner == "young":
            self._as_a_child(tree)
        elif manner == "sparse" and not any(word.xpos == "VBN" for word in tree.words):
            for word in (word for word in tree.words if random.random() < 0.7):
                simplify(tree, word)
        return tree

    def _shortish(self, pool: list[Tree]) -> Tree:
        return _unpunctuated(min(self._random.sample(pool, 2), key=lambda tree: len(tree.tokens)))

    def _ellipsis(self) -> Tree:
        """*he could not* is whole, though it looks broken off."""
        form, lemma, xpos = self._random.choice(STRANDED)
        verb = new_word(form, "AUX", xpos, "root", None, lemma)
        subject = new_word("he", "PRON", "PRP", "nsubj", verb)
        denial = new_word(self._random.choice(("not", "n't")), "PART", "RB", "advmod", verb, "not")
        tokens = (
            [token_of(verb), token_of(denial)] if denial.form == "not" else [token_of(verb, denial)]
        )
        tree = Tree(
            [token_of(subject), *(tokens if self._random.random() < 0.8 else [token_of(verb)])]
        )
        self._variants.rename(tree, subject, pronouns=0.8, article=1)
        return tree.copy()

    def _pair(self, tree: Tree) -> None:
        """*the cat ran* as *the cat and the dog ran*: phrases that look alike, and no restart."""
        verb, subject = clause(tree)
        is_alike_in_the_plural = verb.xpos == "VBD" and not verb.child("aux")
        nouns = [
            word
            for at, word in enumerate(tree.words)
            if word.upos == "NOUN" and word.head and word.child("det") and not word.child("conj")
            if (word is not subject or is_alike_in_the_plural)
            if not word.subtree() & {*tree.words[at + 1 :]}
        ]
        if not nouns:
            return
        noun, words = self._random.choice(nouns), self._variants.words
        form = self._random.choice(words.beings if noun is subject else words.things)
        other = new_word(form, "NOUN", "NN", "conj", noun)
        article = self._random.choice(("the", "the", "a") if form[0] not in "aeiou" else ("the",))
        added = (
            new_word("and", "CCONJ", "CC", "cc", other),
            new_word(article, "DET", "DT", "det", other),
        )
        at = place(tree, noun) + 1
        tree.tokens[at:at] = map(token_of, (*added, other))

    def _with_time(self, main: Tree, before: Tree) -> Tree:
        """*when he got to the bus the bus had left*."""
        last, subject = before.words[-1], main.root.child("nsubj")
        is_free = subject and is_pronoun(subject) and main.tokens[0].words == [subject]
        if (
            is_free
            and last.xpos == "NN"
            and main.root.xpos == "VBD"
            and self._random.random() < 0.6
        ):
            subject.lemma, subject.upos = last.lemma, last.upos
            reword(main, subject, last.form, "NN")
            prepend(main, subject, new_word("the", "DET", "DT", "det", subject))
        verb = before.root
        form = self._random.choice(("when", "when", "when", "after", "while", "as"))
        prepend(
            before,
            before.words[0],
            new_word(form, "SCONJ", "WRB" if form == "when" else "IN", "mark", verb),
        )
        verb.deprel = "advcl"
        verb.attach(main.root)
        return Tree([*before.tokens, *main.tokens])

    def _recast(self, tree: Tree, pronoun: TreeWord) -> None:
        """*he ran* as *the dog ran*, or as *the dog he ran*."""
        if self._random.random() < 0.12:
            topic = new_word("dog", "NOUN", "NN", "dislocated", pronoun.head)
            prepend(tree, pronoun, topic)
            pronoun = topic
        self._variants.rename(tree, pronoun, pronouns=0, article=1)

    def _as_a_child(self, tree: Tree) -> None:
        dialects = self._dialects
        self._random.choice(
            (
                dialects.overregularized,
                dialects.overregularized,
                dialects.without_be,
                dialects.with_an_object_for_a_subject,
                lambda tree: dialects.without_endings(tree, "VBZ", "VBD"),
                lambda tree: dialects.without_endings(tree, "VBZ", "VBD"),
            )
        )(tree)

    def _quotation(self) -> Tree:
        """*he said can I have one*."""
        quote = _unpunctuated(self._random.choice(self._quotes))
        form = self._random.choices(list(SAYING), (12, 2, 4, 1, 1))[0]
        verb = new_word(
            form, "VERB", "VBZ" if form[-1] == "s" else "VBD", "root", None, SAYING[form]
        )
        subject = new_word("he", "PRON", "PRP", "nsubj", verb)
        quoted = quote.root
        quoted.deprel = "ccomp"
        quoted.attach(verb)
        tree = Tree([token_of(subject), token_of(verb), *quote.tokens])
        self._variants.rename(tree, subject, pronouns=0.5, article=1)
        return tree

    def _echo_subject(self, last: TreeWord, part: Tree) -> None:
        """*and he ran and he fell* is no restart."""
        old, new = last.child("nsubj"), part.root.child("nsubj")
        are_pronouns = old and new and {old.form, new.form} <= {"he", "she", "it"}
        if are_pronouns and new is part.words[0] and self._random.random() < 0.6:
            new.lemma = old.lemma
            reword(part, new, old.form, "PRP")

    def _open(self, tree: Tree, joiner: str) -> None:
        prepend(tree, tree.words[0], *_joining_words(joiner, tree.root))


def _joining_words(joiner: str, verb: TreeWord) -> Iterator[TreeWord]:
    for form in joiner.split():
        if form in ("and", "but"):
            yield new_word(form, "CCONJ", "CC", "cc", verb)
        elif form == "because":
            yield new_word(form, "SCONJ", "IN", "mark", verb)
        else:
            yield new_word(form, "ADV", "RB", "advmod", verb)


def _relation(joiner: str) -> str:
    if joiner == "because":
        return "advcl"
    return "conj" if joiner.startswith(("and", "but")) else "parataxis"


def _lose_subject(tree: Tree) -> bool:
    verb, subject = clause(tree)
    if not subject or not is_pronoun(subject) or tree.words[:2] != [subject, verb]:
        return False
    remove(tree, subject)
    return True


def _unpunctuated(tree: Tree) -> Tree:
    return Tree([token for token in tree.tokens if token.words[0].upos != "PUNCT"]).copy()


def is_plain(tree: Tree) -> bool:
    """Whether nothing depends on a mark, and no clause is merely set beside another."""
    return not any(
        word.deprel in ("parataxis", "reparandum") or (word.upos == "PUNCT" and word.children)
        for word in tree.words
    )


def is_clause(tree: Tree) -> bool:
    """Whether a tree is one statement, with a subject and a finite verb."""
    words, (verb, subject) = tree.words, clause(tree)
    if not subject or words[-1].form == "?" or len(words) > LONGEST_CLAUSE + 1:
        return False
    opens = words[0] in subject.subtree() or words[0].deprel in ("expl", "advmod", "case", "det")
    is_whole = words[-2].upos not in ("AUX", "DET", "CCONJ", "SCONJ", "PART", "PUNCT")
    has_more = verb.child("cc", "mark") or any(w.deprel in NO_PART_OF_A_CLAUSE for w in words)
    is_joined = words[0].form in ("so", "then")
    return (
        opens and is_whole and not (has_more or is_joined) and is_plain(tree) and bool(tense(tree))
    )


def tense(tree: Tree) -> str:
    """The tag of the main clause's finite verb. A bare verb alone is too often a mistake."""
    verb = tree.root
    first = next((w for w in tree.words if w.head is verb and w.deprel in HELPERS), verb)
    is_sure = first.xpos in ("VBD", "VBZ", "MD") or (first.xpos == "VBP" and len(tree.words) > 3)
    return first.xpos if is_sure else ""


def is_about_others(tree: Tree) -> bool:
    return not any(word.lemma in ("I", "you", "your", "my") for word in tree.words)


def run_on(utterances: list[Tree], random: Random) -> Tree:
    """Utterances of any kind as one, as where a line ends only at a change of speaker."""
    first, *rest = map(_unpunctuated, utterances)
    roots = [part.root for part in (first, *rest)]
    main = next((root for root in roots if root.upos != "INTJ"), roots[0])
    for root in roots:
        if root is not main:
            is_joined = root.child("cc") and roots.index(root) > roots.index(main)
            root.deprel = (
                "discourse" if root.upos == "INTJ" else "conj" if is_joined else "parataxis"
            )
            root.attach(main)
    for part in rest:
        opening = part.tokens[0]
        if random.random() < CAPITAL_SHARE:
            word, *clitics = (word.form for word in opening.words)
            opening.respell(word.capitalize(), *clitics)
        first.tokens += part.tokens
    first.tokens.append(mark(utterances[-1].words[-1].form, main))
    return first
