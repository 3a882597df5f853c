"""The asides, ellipses and noises of conversation, put into trees that lack them.

Each method changes a tree in place, and says whether it could.
"""

from morpipe.languages.english.tagging.interjections import INTERJECTIONS
from morpipe.languages.english.word_lists import UNCHANGING_PASTS
from morpipe.ud.word import word_set
from tools.train.editing import insert, new_word, prepend, remove, reword, token_of
from tools.train.english.features import COMMAND, HELPERS, is_state
from tools.train.english.repairs import AFTER_OH
from tools.train.english.transcribing import mark
from tools.train.english.variants import Variants, clause, is_negated, is_pronoun
from tools.train.english.vocabulary import LEXICON
from tools.train.treebank import Tree, TreeToken, TreeWord

ENDEARMENTS = sorted(
    word_set("baby bud buddy darling dear honey hon kiddo love mate pal pumpkin sweetheart sweetie")
)
BREATHS = ("hh", "hhh", "hhhh", "hhhhh", "hhhhhh", "mmm", "mhm", "tch", "pt", "hmm", "huh", "heh")
IN_FULL = {"'s": "is", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
BEFORE_NOT = {"can": "ca", "will": "wo"}
PLACING = ("cut", "hit", "put", "set", "shut", "hurt", "spread", "split")


class Talk:
    def __init__(self, variants: Variants) -> None:
        self._variants, self._random = variants, variants.random

    def exclaimed(self, tree: Tree) -> bool:
        """With an interjection that the treebank may lack."""
        found = [word for word in tree.words if word.upos == "INTJ"]
        if found:
            word = self._random.choice(found)
            word.lemma = self._random.choice(sorted(INTERJECTIONS))
            reword(tree, word, word.lemma, "UH")
        return bool(found)

    def surprised(self, tree: Tree) -> bool:
        """*oh* as *oh dear*."""
        oh = tree.words[0]
        if oh.form != "oh" or oh.deprel != "discourse":
            return False
        form = self._random.choice(AFTER_OH)
        insert(tree, oh, TreeWord(form, form, "INTJ", "UH", "_", "discourse"), oh.head)
        return True

    def endeared(self, tree: Tree) -> bool:
        """With *honey* or *love* for the name of the one spoken to."""
        called = (w for w in tree.words if w.deprel == "vocative" and not w.children)
        if name := next(called, None):
            name.lemma, name.upos = self._random.choice(ENDEARMENTS), "NOUN"
            reword(tree, name, name.lemma, "NN")
        return bool(name)

    def without_subject(self, tree: Tree) -> bool:
        """*I don't know* as *don't know*, and *it doesn't fit* as *doesn't fit*."""
        verb, subject = clause(tree)
        if not subject or not is_pronoun(subject) or subject is not tree.words[0]:
            return False
        is_told = verb.xpos == "VBD" and verb.form != verb.lemma and self._random.random() < 0.1
        if len(tree.tokens[0].words) > 1 or not (is_state(verb) or is_told):
            return False
        remove(tree, subject)
        return True

    def shown(self, tree: Tree) -> bool:
        """*there's a duck* as *there's a duck look*."""
        root = tree.root
        if tree.words[-1].form == "?" or not root.child("cop", "expl", "det", "aux"):
            return False
        form = self._random.choice(("look", "look", "look", "see"))
        self._append(tree, token_of(new_word(form, "VERB", "VB", "parataxis", root)))
        return True

    def asked_if_done(self, tree: Tree) -> bool:
        """*put it on* as *have you put it on* or *I've put it on*."""
        verb = tree.words[0]
        participle = self._variants.participles.get(verb.lemma)
        participle = verb.lemma if verb.lemma in UNCHANGING_PASTS else participle
        if not self._is_plain_command(tree) or not participle:
            return False
        if participle != verb.lemma and self._random.random() < 0.85:
            return False
        reword(tree, verb, participle, "VBN")
        doer = self._random.choice(("you", "you", "you", "I", "we", "they", "he", "she"))
        form, xpos = ("has", "VBZ") if doer in ("he", "she") else ("have", "VBP")
        helper = new_word(form, "AUX", xpos, "aux", verb, "have")
        subject = new_word(doer, "PRON", "PRP", "nsubj", verb)
        if self._random.random() < 0.6:
            prepend(tree, verb, helper, subject)
            tree.tokens[-1].respell("?")
            tree.words[-1].lemma = "?"
        else:
            helper.form = "'s" if form == "has" else "'ve"
            tree.tokens.insert(0, token_of(subject, helper))
        return True

    def told(self, tree: Tree) -> bool:
        """*put it on* as *the boy put it on*, whose verb shows no tense but must be past."""
        verb = tree.words[0]
        if not self._is_plain_command(tree) or any(w.form == "your" for w in tree.words):
            return False
        if verb.lemma not in UNCHANGING_PASTS - {"come", "run", "let"}:
            if not verb.child("obj") or verb.child("iobj", "xcomp") or self._random.random() < 0.7:
                return False
            verb.lemma = self._random.choice(PLACING)
        reword(tree, verb, verb.lemma, "VBD")
        prepend(tree, verb, subject := new_word("he", "PRON", "PRP", "nsubj", verb))
        self._variants.rename(tree, subject, pronouns=0.5, article=1)
        return True

    def tagged(self, tree: Tree) -> bool:
        """*it goes there* as *it goes there doesn't it*."""
        verb, subject = clause(tree)
        said = subject.form if subject else ""
        pronoun = "it" if said in ("that", "this") else said
        helper = _helper_for_a_tag(verb, tree)
        if not helper or pronoun not in ("it", "he", "she", "they", "you", "we"):
            return False
        if tree.words[-1].form != "." or verb.child("parataxis", "conj", "ccomp", "advcl"):
            return False
        helper.attach(verb)
        words = [helper]
        if not is_negated(verb) and self._random.random() < 0.6:
            helper.form = BEFORE_NOT.get(helper.form, helper.form)
            words.append(new_word("n't", "PART", "RB", "advmod", helper, "not"))
        asked = new_word(pronoun, "PRON", "PRP", "nsubj", helper)
        self._append(tree, token_of(*words), token_of(asked))
        tree.words[-1].lemma = self._random.choice("???.")
        tree.tokens[-1].respell(tree.words[-1].lemma)
        return True

    def broken_off(self, tree: Tree) -> bool:
        """*the ball* as *the b- ball*. Some transcribers leave out the hyphen."""
        token = self._random.choice(tree.tokens[:-1])
        source = self._random.choice([token, token, *tree.tokens[:-1]]).form
        start = source[: self._random.choice((1, 1, 2, 2, 3, 4))]
        if not start.isalpha() or token.words[0].upos == "PUNCT":
            return False
        is_word = len(start) == 1 or LEXICON.readings(start) or start in INTERJECTIONS
        start += "-" * bool(is_word or not start.islower() or self._random.random() < 0.5)
        prepend(tree, token.words[0], new_word(start, "X", "GW", "reparandum", token.words[0]))
        return True

    def with_a_noise(self, tree: Tree) -> bool:
        """With a breath or a click, as conversation analysts write them."""
        noise = new_word(self._random.choice(BREATHS), "INTJ", "UH", "discourse", tree.root)
        at = self._random.choice(
            (0, len(tree.tokens) - 1, self._random.randrange(len(tree.tokens)))
        )
        tree.tokens.insert(at, token_of(noise))
        return True

    def _is_plain_command(self, tree: Tree) -> bool:
        verb = tree.words[0]
        is_plain = not verb.child("parataxis", "conj", "vocative", "discourse")
        return (
            verb.feats == COMMAND and not verb.head and is_plain and verb.form not in ("let", "be")
        )

    def _append(self, tree: Tree, *tokens: TreeToken) -> None:
        comma = [mark(",", tokens[0].words[0])] if self._random.random() < 0.3 else []
        tree.tokens[-1:-1] = [*comma, *tokens]


def _helper_for_a_tag(verb: TreeWord, tree: Tree) -> TreeWord | None:
    """The clause's first auxiliary in full, or the *do* that stands for its verb."""
    first = next((w for w in tree.words if w.head is verb and w.deprel in HELPERS), None)
    if first:
        form = "has" if (first.form, first.lemma) == ("'s", "have") else first.form
        form, lemma, xpos = IN_FULL.get(form, form), first.lemma, first.xpos
    else:
        form = {"VBZ": "does", "VBP": "do", "VBD": "did"}.get(verb.xpos, "")
        lemma, xpos = "do", verb.xpos
    is_whole = form.isalpha() and form not in ("ai", "sha", "be", "been") and verb.lemma != "be"
    return new_word(form, "AUX", xpos, "parataxis", None, lemma) if is_whole else None
