"""False starts, as speakers make them: *and then he went, and then the boy ran*.

What is abandoned becomes one subtree, whose head is a `reparandum` of the word that replaces it.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from tools.train.treebank import Tree, TreeToken, TreeWord

HELPERS = {"aux", "aux:pass", "cop"}
CLAUSES = {"root", "conj", "parataxis"}
PHRASES = {"nsubj", "obj", "obl", "ccomp", "xcomp", "advcl", "nmod", "acl:relcl", "iobj"}
EXTRAS = {"advmod", "amod", "compound", "nummod", "aux", "obl:unmarked", "iobj"}
LENGTHS = {1: 30, 2: 30, 3: 20, 4: 11, 5: 5, 6: 2, 7: 1, 8: 1}  # in tokens, and how often
MANNERS = {"repeat": 17, "turn": 32, "swap": 35, "thinner": 8, "abandon": 8}
# Which word heads a phrase that broke off before its own head came.
RANKS = ("VERB", "AUX", "NOUN", "PROPN", "PRON", "NUM", "ADJ", "DET", "ADP", "PART", "SCONJ", "ADV")
WORDS_OF_A_STORY = 12
SHORTEST = 4
AGAIN_SHARE, EDITED_SHARE = 0.2, 0.05

Start = tuple[list[TreeToken], int, int]  # the tokens of a tree, and the span of a phrase in them


class Phrase(NamedTuple):
    head: TreeWord
    start: int  # its first token
    end: int
    is_clause: bool


class Restarts:
    """`trees`, which are copied, lend their words and their openings.

    `joiners` are the words that open a clause of a story, and `edit` is the language's *I mean*.
    """

    def __init__(self, trees: list[Tree], random: Random, joiners: str, edit: Tree) -> None:
        self._random, self._joiners, self._edit = random, joiners.split(), edit
        self._by_opening: dict[tuple[bool, str], list[Start]] = defaultdict(list)
        self._clauses: list[Start] = []
        self._alike: dict[tuple[str, ...], list[TreeToken]] = defaultdict(list)
        self._forms: dict[str, list[TreeToken]] = defaultdict(list)
        fluent = [tree for tree in trees if len(tree.tokens) > SHORTEST and _is_fluent(tree)]
        for tree in map(Tree.copy, random.sample(fluent, min(len(fluent), 40_000))):
            for _, start, end, is_clause in _phrases(tree):
                self._by_opening[is_clause, tree.tokens[start].form].append(
                    (tree.tokens, start, end)
                )
                if is_clause:
                    self._clauses.append((tree.tokens, start, end))
            for token in tree.tokens:
                self._alike[_kind(token)].append(token)
                self._forms[token.words[0].lemma].append(token)

    def scatter(self, tree: Tree, share: float, share_in_stories: float) -> Tree:
        """Give a restart to a share of short sentences, or of a longer one's clauses."""
        if len(tree.tokens) <= SHORTEST - 1 or not _is_fluent(tree):
            return tree
        is_story = len(tree.tokens) > WORDS_OF_A_STORY or tree.root.child("cc")
        clauses = sum(map(_is_clause, tree.words)) if is_story else 1
        chance = share_in_stories if is_story else share
        count = sum(self._random.random() < chance for _ in range(clauses))
        if not count or not (phrases := _phrases(tree)):
            return tree
        weights = [2.5 if p.is_clause else 1 + (p.head.deprel in CLAUSES) for p in phrases]
        chosen = {
            phrase.start: phrase for phrase in self._random.choices(phrases, weights, k=count)
        }
        fluent = list(tree.tokens)
        for start, phrase in sorted(chosen.items(), reverse=True):
            tree.tokens[start:start] = self._attempts(fluent[start : phrase.end], phrase)
        return tree

    def _attempts(self, repair: list[TreeToken], phrase: Phrase) -> list[TreeToken]:
        """What was said before the speaker got to the `repair`."""
        tokens: list[TreeToken] = []
        while not tokens or self._random.random() < AGAIN_SHARE:
            attempt = self._attempt(repair, phrase.is_clause)
            top = _joined(attempt)
            top.attach(_replacement(top, repair, phrase.head))
            top.deprel = "reparandum"
            tokens += attempt.tokens
        if self._random.random() < EDITED_SHARE:
            edit = self._edit.copy()
            edit.root.attach(top)
            tokens += edit.tokens
        return tokens

    def _attempt(self, repair: list[TreeToken], is_clause: bool) -> Tree:
        random = self._random
        length = random.choices(list(LENGTHS), list(LENGTHS.values()))[0]
        # A whole clause that is said twice is two clauses.
        length = max(1, min(length + (is_clause and length > 1), len(repair) - is_clause))
        manner = random.choices(list(MANNERS), list(MANNERS.values()))[0]
        if manner == "turn" and (turn := self._turn(repair, is_clause, length)):
            return turn
        if manner == "thinner" and (thinner := self._thinner(repair[: length + 3])):
            return thinner
        if manner == "abandon" and is_clause:
            tokens, start, end = random.choice(self._clauses)
            joiners = [token for token in repair[:1] if token.words[0].upos == "CCONJ"]
            said = tokens[start : start + max(1, min(length, 3, end - start - 1))]
            return Tree([*joiners, *said]).copy()
        attempt = Tree(repair[:length]).copy()
        for _ in range(0 if manner == "repeat" else random.choice((1, 1, 1, 2))):
            self._swap(attempt, random.choice((length - 1, random.randrange(length))))
        return attempt

    def _turn(self, repair: list[TreeToken], is_clause: bool, length: int) -> Tree | None:
        """The same first words, and then others."""
        shared = 0
        while is_clause and repair[shared].form in self._joiners:
            if (shared := shared + 1) == len(repair):
                return None
        others = self._by_opening.get((is_clause, repair[shared].form))
        if is_clause and shared and (not others or self._random.random() < 0.5):
            others = self._clauses
        if not others:
            return None
        tokens, start, end = self._random.choice(others)
        length = min(max(length - shared, 2 - bool(shared)), end - start - is_clause)
        return Tree([*repair[:shared], *tokens[start : start + length]]).copy() if length else None

    def _thinner(self, repair: list[TreeToken]) -> Tree | None:
        """*he is hurt*, before *he is a little hurt*."""
        attempt = Tree(repair).copy()
        extras = [word for word in attempt.words[1:-1] if word.deprel in EXTRAS and word.head]
        if not extras:
            return None
        extra = self._random.choice(extras)
        added = extra.subtree()
        if any(0 < len(added & {*token.words}) < len(token.words) for token in attempt.tokens):
            return None
        extra.attach(None)
        return Tree([token for token in attempt.tokens if token.words[0] not in added])

    def _swap(self, attempt: Tree, at: int) -> None:
        """Another word of the same class, or another form of the same word."""
        token, random = attempt.tokens[at], self._random
        word = token.words[0]
        inflects = word.upos in ("VERB", "AUX", "NOUN", "PRON") and random.random() < 0.35
        others = self._forms.get(word.lemma) if inflects else self._alike.get(_kind(token))
        other = random.choice(others or [token])
        if len(token.words) > 1 and len(other.words) != len(token.words):
            return
        new = Tree([other]).copy().tokens[0]
        for old, fresh in zip(token.words, new.words, strict=False):
            fresh.deprel = old.deprel
            fresh.attach(old.head)
            for child in list(old.children):
                child.attach(fresh)
            old.attach(None)
        attempt.tokens[at] = new


def _kind(token: TreeToken) -> tuple[str, ...]:
    """Tokens of one kind can stand for each other. *The* and *his* are of one."""
    first = token.words[0]
    if len(token.words) == 1 and first.deprel in ("det", "nmod:poss") and first.upos != "NOUN":
        return ("determiner",)
    if len(token.words) == 1 and first.xpos in ("VBD", "VBZ"):
        return (first.xpos,)  # *was* may give way to *tried*
    role = first.deprel if first.upos == "PRON" else ""
    return role, *(word.upos + word.xpos for word in token.words)


def _is_fluent(tree: Tree) -> bool:
    return not any(word.deprel == "reparandum" for word in tree.words)


def _is_clause(word: TreeWord) -> bool:
    return word.deprel in CLAUSES and bool(word.child("nsubj", "nsubj:pass", "expl"))


def _phrases(tree: Tree) -> list[Phrase]:
    """Where a speaker may start again.

    A clause ends where the next begins, and may also be taken up again at its verb.
    """
    places = {word: at for at, token in enumerate(tree.tokens) for word in token.words}
    found = []
    for head in places:
        if head.deprel not in CLAUSES | PHRASES:
            continue
        own = (
            c for c in head.children if c.deprel not in ("punct", "discourse") and not _is_clause(c)
        )
        span = [places[word] for word in {head}.union(*(child.subtree() for child in own))]
        start, end = min(span), max(span) + 1
        inner = [token.words[0].upos for token in tree.tokens[start:end]]
        if "PUNCT" in inner:
            end = start + inner.index("PUNCT")
        if end - start > (head.deprel != "nsubj" and head.upos == "PRON") + _is_clause(head):
            found.append(Phrase(head, start, end, _is_clause(head)))
        if _is_clause(head):
            verb = min(
                places[w] for w in [head, *head.children] if w is head or w.deprel in HELPERS
            )
            if start < verb < end - 1 and tree.tokens[verb].words[0].upos in ("VERB", "AUX"):
                found.append(Phrase(head, verb, end, False))
    return found


def _joined(attempt: Tree) -> TreeWord:
    """Make one subtree of words that were cut off from their heads, and return its top."""
    loose = [word for word in attempt.words if not word.head]
    top = min(reversed(loose), key=lambda w: RANKS.index(w.upos) if w.upos in RANKS else len(RANKS))
    top = next((word for word in loose if word.deprel in CLAUSES), top)
    for word in loose:
        if word is not top:
            word.attach(top)
            word.deprel = word.deprel.replace("root", "dep")
    return top


def _replacement(top: TreeWord, repair: list[TreeToken], head: TreeWord) -> TreeWord:
    """The word of the repair that does what `top` was to do."""
    words = [word for token in repair for word in token.words]
    if top.deprel in CLAUSES | HELPERS:
        return head
    return next((word for word in words[:6] if word.deprel == top.deprel), head)
