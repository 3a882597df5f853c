"""A teacher's answers as CoNLL-U."""

from collections.abc import Iterable, Iterator

from more_itertools import chunked

from morpipe.stream.messages import counted, inform, progress, warn
from morpipe.stream.records import Mwt, UdWord
from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.inventory import FullTag, ModelInventory, lemma_key
from morpipe.taggers.fast.training.encoding import NO_TARGET, EncodedSentence
from morpipe.taggers.fast.training.teaching.teacher import TeacherModel
from morpipe.taggers.fast.training.teaching.unlabelled import UnlabelledSentence
from morpipe.taggers.fast.word_spelling import plain
from morpipe.ud.conllu import ConlluSentence, format_sentence

_SENTENCES_AT_ONCE = 5000  # enough that those of each length fill their batches


def labels(teacher: TeacherModel, sentences: Iterable[UnlabelledSentence]) -> Iterator[str]:
    """Each sentence's lines, in the order of the text."""
    given = labelled = 0
    for part in chunked(progress(sentences, "sentences"), _SENTENCES_AT_ONCE):
        lessons = {(tuple(each.tokens), each.ending): each for each in teacher.label(part)}
        given, labelled = given + len(part), labelled + len(lessons)
        for sentence in filter(lessons.__contains__, part):
            yield format_sentence(_as_conllu(lessons[sentence], teacher.inventory))
    inform(f"the teacher labelled {counted(labelled, 'sentence')}")
    if given > labelled:
        warn(f"left out as too long for its encoder: {counted(given - labelled, 'sentence')}")


def _as_conllu(lesson: EncodedSentence, inventory: ModelInventory) -> ConlluSentence:
    """A lemma is the treebank's, or the teacher's if it is sure: it sees little of spelling."""
    ud: list[UdWord] = []
    for number, (form, answer) in enumerate(zip(lesson.forms, lesson.answers, strict=True), 1):
        tag, edit, offset, relation = answer
        head, deprel = offset and number + offset, inventory.relations[relation]
        ud.append(_word(number, form, inventory.tags[tag], head, deprel))
        guess = inventory.edits[edit].apply(form) if edit != NO_TARGET else None
        if lemma := inventory.lemmas.get(lemma_key(plain(form), tag), guess):
            ud[-1]["lemma"] = lemma
    end, root = PLAIN_TERMINATORS[lesson.ending], next(w["id"] for w in ud if not w["head"])
    ud.append(_word(len(ud) + 1, end, inventory.terminator, root, "punct") | {"lemma": end})
    text = " ".join([*lesson.tokens, end])
    return ConlluSentence(ud, list(_ranges(lesson, inventory)), {"text": text})


def _word(number: int, form: str, tag: FullTag, head: int, deprel: str) -> UdWord:
    upos, xpos, feats = tag
    tags: UdWord = {"id": number, "form": form, "upos": upos, "xpos": xpos, "feats": feats}
    return tags | {"head": head, "deprel": deprel}


def _ranges(lesson: EncodedSentence, inventory: ModelInventory) -> Iterator[Mwt]:
    chosen, done = dict(lesson.cuts), 0
    for at, token in enumerate(lesson.tokens):
        size = len(inventory.splits[chosen.get(at, inventory.splits_for(token)[0])].apply(token))
        if size > 1:
            yield {"first": done + 1, "last": done + size, "form": token}
        done += size
