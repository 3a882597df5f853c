"""The rules by which a language finishes an analysis, whichever tagger it is from."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from morpipe.languages import part
from morpipe.stream.records import UdWord
from morpipe.ud.word import format_feats


class Analysis(NamedTuple):
    """One word, without its place in the tree."""

    form: str
    lemma: str
    upos: str
    feats: dict[str, str]
    marks: tuple[str, ...] = ()  # written after the features, as `irr` is

    def marked(self, mark: str) -> "Analysis":
        return self._replace(marks=(*self.marks, mark))


class FunctionWord(NamedTuple):
    """A known function word that a tagger should have cut off its host."""

    form: str
    lemma: str
    upos: str
    deprel: str
    feats: str = ""


Contractions = Mapping[str, tuple[FunctionWord, FunctionWord]]


class TaggedWord(NamedTuple):
    """A word of the transcript, and the UD words that the tagger made of it."""

    form: str
    words: list[UdWord]
    top: UdWord  # the one nearest the root

    def whole(self, lemma: str = "", upos: str = "", feats: str = "") -> list[UdWord]:
        """The token as one word. Without `upos`, it has the tags of its top word."""
        word = self.top | {"form": self.form, "lemma": lemma or self.form}
        return [word | {"upos": upos, "feats": feats} if upos else word]

    def cut(
        self, host: UdWord, before: Sequence[FunctionWord] = (), after: Sequence[FunctionWord] = ()
    ) -> list[UdWord]:
        """The token as `host`, a changed copy of its top word, with pieces that hang from it."""
        return [*map(self._hung, before), host, *map(self._hung, after)]

    def unfused(self, contractions: Contractions) -> list[UdWord] | None:
        """The preposition and the article in *du*, if the tagger gave only a preposition."""
        pieces = contractions.get(self.form.lower())
        if not pieces or len(self.words) > 1 or self.top.get("upos") != "ADP":
            return None
        first, second = pieces
        host = self.top | {"form": first.form, "lemma": first.lemma}
        host |= {"upos": first.upos, "feats": first.feats}
        noun = host["head"] if host["deprel"] == "case" else host["id"]
        return [host, self._hung(second) | {"head": noun}]

    def unelided(self, length: int, pieces: Sequence[FunctionWord]) -> list[UdWord]:
        """A token that the tagger left whole, with `pieces` for its first `length` characters."""
        form, lemma = self.form[length:], self.top.get("lemma", "")
        if lemma[:length].lower() == self.form[:length].lower():
            lemma = lemma[length:]
        elif lemma[:1].lower() == self.form[0].lower() != form[0].lower():
            lemma = ""  # it was made up from the whole token
        return self.cut(self.top | {"form": form, "lemma": lemma or form}, before=pieces)

    def _hung(self, piece: FunctionWord) -> UdWord:
        form, lemma, upos, deprel, feats = piece
        word: UdWord = {"id": 0, "form": form, "lemma": lemma, "upos": upos, "feats": feats}
        if "lang" in self.top:
            word["lang"] = self.top["lang"]
        return word | {"head": self.top["id"], "deprel": deprel, "word": self.top["word"]}


class Finishing(NamedTuple):
    """The rules are applied in this order, and change no input."""

    # Other UD words for a token, which must include its top word's id; or None.
    recut: Callable[[TaggedWord], list[UdWord] | None] | None = None
    # The utterance's words with other tags or arcs.
    repair: Callable[[list[UdWord]], list[UdWord]] | None = None
    # Whether a word may set `repair` off, by its form, tags and relation.
    is_suspect: Callable[[UdWord], bool] = lambda word: True
    # One word, without its context. The answer is cached.
    adjust: Callable[[Analysis], Analysis] | None = None


def fusions(table: str) -> dict[str, tuple[FunctionWord, FunctionWord]]:
    """Prepositions fused with the definite article, from rows such as `au à le le Masc Sing`.

    A row has the fused form, the preposition, and the article's form, lemma, gender and number.
    """
    found = {}
    for row in table.strip().splitlines():
        fused, preposition, article, lemma, gender, number = row.split()
        feats = {"Definite": "Def", "Gender": gender, "Number": number, "PronType": "Art"}
        text = format_feats({name: value for name, value in feats.items() if value != "_"})
        first = FunctionWord(preposition, preposition, "ADP", "case")
        found[fused] = first, FunctionWord(article, lemma, "DET", "det", text)
    return found


def closed_classes(**words: str) -> Callable[[Analysis], Analysis]:
    """An `adjust` that holds listed words to the tags they are listed under, the first at need."""
    tags: dict[str, list[str]] = {}
    for upos, forms in words.items():
        for form in forms.split():
            tags.setdefault(form, []).append(upos)

    def adjust(word: Analysis) -> Analysis:
        allowed = tags.get(word.form, [word.upos])
        return word if word.upos in allowed else Analysis(word.form, word.form, allowed[0], {})

    return adjust


finishing_of = part("finishing", Finishing())
