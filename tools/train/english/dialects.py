"""The grammar of children, of aphasia and of African American English, put into standard trees.

Each method changes a tree in place, and says whether it could.
"""

from morpipe.languages.english.spelling import with_ending
from morpipe.languages.english.tagging.inflection import BARE, PAST
from tools.train.editing import before, join, new_word, place, prepend, remove, reword, token_of
from tools.train.english.features import HELPERS
from tools.train.english.variants import Variants
from tools.train.english.vocabulary import LEXICON, verb_forms
from tools.train.treebank import Tree, TreeWord

OBJECTS = {"he": "him", "she": "her", "I": "me", "they": "them"}
PRESENT_OF_BE = {"is", "are", "am", "'s", "'re", "'m"}


class Dialects:
    def __init__(self, variants: Variants) -> None:
        self._variants, self._random = variants, variants.random

    def overregularized(self, tree: Tree) -> bool:
        """*broke* as *breaked* or *broked*, and *feet* as *foots* or *feets*."""
        changed = False
        for word in tree.words:
            ending = {"VBD": "ed", "VBN": "ed", "NNS": "s"}.get(word.xpos, "")
            if not ending or word.form.endswith(ending) or word.upos == "AUX" or word.lemma == "be":
                continue
            form = with_ending(self._random.choice((word.lemma, word.form)), ending)
            is_known = any(reading.lemma == word.lemma for reading in LEXICON.readings(form))
            if is_known and len(tree.tokens[place(tree, word)].words) == 1:
                reword(tree, word, form, word.xpos)
                changed = True
        return changed

    def with_an_object_for_a_subject(self, tree: Tree) -> bool:
        """*she is running* as *her is running*, or *her running*."""
        subjects = [w for w in tree.words if w.deprel == "nsubj" and w.form in OBJECTS]
        if not subjects or subjects[0].children:
            return False
        subject = subjects[0]
        is_alone = len(tree.tokens[place(tree, subject)].words) == 1
        if not is_alone or self._random.random() < 0.7:
            self.without_be(tree)
            self.without_endings(tree, "VBZ", "VBD")
        if len(tree.tokens[place(tree, subject)].words) > 1:
            return False
        reword(tree, subject, OBJECTS[subject.form], "PRP")
        return True

    def african_american(self, tree: Tree) -> bool:
        """With one or more of the features by which that dialect differs."""
        features = (
            (self.without_be, 0.35),
            (self._habitual, 0.3),
            (self._with_aint, 0.8),
            (self._with_done, 0.12),
            (self._levelled, 0.7),
            (self._without_possessive, 0.8),
            (self._with_them, 0.5),
            (lambda tree: self.without_endings(tree, "VBZ"), 0.5),
        )
        return sum(change(tree) for change, share in features if self._random.random() < share) > 0

    def without_be(self, tree: Tree) -> bool:
        """*he is big* as *he big*."""
        helpers = [w for w in _forms_of_be(tree) if not _is_before_nt(tree, w)]
        for helper in helpers:
            remove(tree, helper)
        return bool(helpers)

    def without_endings(self, tree: Tree, *tags: str) -> bool:
        """*he wants* as *he want*."""
        verbs = [
            word
            for word in tree.words
            if word.upos == "VERB" and word.xpos in tags and word.lemma not in ("be", word.form)
            if BARE in verb_forms(word.lemma) and len(tree.tokens[place(tree, word)].words) == 1
        ]
        for verb in verbs:
            reword(tree, verb, verb.lemma, "VBP")
        return bool(verbs)

    def _habitual(self, tree: Tree) -> bool:
        """*she is working* as *she be working*."""
        for helper in _forms_of_be(tree):
            subject = before(tree, helper)
            is_said_of = subject and subject.deprel == "nsubj" and subject.xpos != "WP"
            is_habit = is_said_of and subject.form not in ("that", "this")
            if is_habit and not _is_before_nt(tree, helper):
                reword(tree, helper, "be", "VBP")
                return True
        return False

    def _with_aint(self, tree: Tree) -> bool:
        """*he isn't going*, *he didn't go* and *he hasn't got any* with *ain't*."""
        for helper, after in zip(tree.words, tree.words[1:], strict=False):
            fits = helper.form in PRESENT_OF_BE | {"did", "have", "has"}
            if fits and after.lemma == "not" and helper.deprel in HELPERS and before(tree, helper):
                helper.lemma = "be"
                reword(tree, after, "n't", "RB")
                reword(tree, helper, "ai", "VBP")
                join(tree, after)
                _deny_twice(tree)
                return True
        return False

    def _with_done(self, tree: Tree) -> bool:
        """*he ate it* as *he done ate it*."""
        verb = tree.root
        subject = before(tree, verb)
        if verb.xpos != "VBD" or verb.lemma == "be" or PAST not in verb_forms(verb.form):
            return False
        if not subject or subject.deprel != "nsubj":
            return False
        prepend(tree, verb, new_word("done", "AUX", "VBN", "aux", verb, "do"))
        return True

    def _levelled(self, tree: Tree) -> bool:
        """*they were* as *they was*, and *he doesn't* as *he don't*."""
        for word in tree.words:
            is_doesnt = word.form == "does" and _is_before_nt(tree, word)
            if is_doesnt or word.form == "were":
                word.form, word.xpos = ("do", "VBP") if is_doesnt else ("was", "VBD")
                at = place(tree, word)
                tree.tokens[at] = token_of(*tree.tokens[at].words)
                return True
        return False

    def _without_possessive(self, tree: Tree) -> bool:
        """*Ann's hat* as *Ann hat*."""
        for word in tree.words:
            is_ending = (word.form, word.xpos) == ("'s", "POS") and not word.children
            if is_ending and word.head and word.head.deprel == "nmod:poss":
                remove(tree, word)
                return True
        return False

    def _with_them(self, tree: Tree) -> bool:
        """*those dogs* as *them dogs*."""
        for word in tree.words:
            if word.form in ("those", "these") and word.deprel == "det":
                word.lemma = "they"
                reword(tree, word, "them", "DT")
                return True
        return False


def _deny_twice(tree: Tree) -> None:
    for word in tree.words:
        if (word.form, word.upos) == ("any", "DET"):
            word.lemma = "no"
            reword(tree, word, "no", "DT")


def _forms_of_be(tree: Tree) -> list[TreeWord]:
    helpers = (word for word in tree.words if word.deprel in HELPERS and not word.children)
    return [word for word in helpers if word.lemma == "be" and word.form in PRESENT_OF_BE]


def _is_before_nt(tree: Tree, word: TreeWord) -> bool:
    return tree.tokens[place(tree, word)].words[-1] is not word
