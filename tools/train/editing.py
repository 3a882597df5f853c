"""Small changes to a tree, which keep its tokens and its words in step."""

from tools.train.treebank import Tree, TreeToken, TreeWord


def new_word(
    form: str, upos: str, xpos: str, deprel: str, head: TreeWord | None = None, lemma: str = ""
) -> TreeWord:
    word = TreeWord(form, lemma or form, upos, xpos, "_", deprel)
    word.attach(head)
    return word


def token_of(*words: TreeWord) -> TreeToken:
    return TreeToken("".join(word.form for word in words), list(words))


def prepend(tree: Tree, following: TreeWord, *words: TreeWord) -> None:
    at = place(tree, following)
    tree.tokens[at:at] = map(token_of, words)


def before(tree: Tree, word: TreeWord) -> TreeWord | None:
    at = tree.words.index(word)
    return tree.words[at - 1] if at else None


def place(tree: Tree, word: TreeWord) -> int:
    return next(at for at, token in enumerate(tree.tokens) if word in token.words)


def reword(tree: Tree, word: TreeWord, form: str, xpos: str) -> None:
    """Give a word another form, and a token of its own if it was a clitic."""
    at = place(tree, word)
    word.form, word.xpos = form, xpos
    words = tree.tokens[at].words
    cut = words.index(word)
    groups = filter(None, (words[:cut], words[cut:]))
    tree.tokens[at : at + 1] = [TreeToken("".join(w.form for w in ws), ws) for ws in groups]


def insert(tree: Tree, after: TreeWord, word: TreeWord, head: TreeWord) -> TreeWord:
    word.attach(head)
    tree.tokens.insert(place(tree, after) + 1, TreeToken(word.form, [word]))
    return word


def remove(tree: Tree, word: TreeWord) -> None:
    """With all that depends on it."""
    for child in list(word.children):
        remove(tree, child)
    at = place(tree, word)
    rest = [other for other in tree.tokens[at].words if other is not word]
    tree.tokens[at : at + 1] = [TreeToken("".join(w.form for w in rest), rest)] if rest else []
    word.attach(None)


def join(tree: Tree, clitic: TreeWord) -> None:
    at = place(tree, clitic)
    words = [*tree.tokens[at - 1].words, *tree.tokens.pop(at).words]
    tree.tokens[at - 1] = TreeToken("".join(word.form for word in words), words)
