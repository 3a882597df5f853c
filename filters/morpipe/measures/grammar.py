"""The scores of a sample's grammar: Brown's morphemes, tense, clauses, IPSyn and DSS."""

from collections.abc import Iterator, Sequence

from morpipe.measures.brown_morphemes import MorphemeSample
from morpipe.measures.clauses import ClauseCounts
from morpipe.measures.contexts import JudgedUtterance, judged
from morpipe.measures.counting import is_unfinished, postcodes_of
from morpipe.measures.dss import DSS_SENTENCES, Dss, is_sentence
from morpipe.measures.ipsyn import SHORT_UTTERANCES, Ipsyn
from morpipe.measures.length import wording_of
from morpipe.measures.scored_items import ItemEvidence, evidence_of, find
from morpipe.measures.speaker_samples import Contribution
from morpipe.measures.tense import TenseMarking

_NOT_SPONTANEOUS = {"imit", "eimit", "imitation", "rout", "routine"}


class GrammarScores:
    """Morphemes and tense are of every utterance. The other scores each choose their own."""

    def __init__(self, lang: str) -> None:
        self.utterances = 0
        self.brown = MorphemeSample(lang)
        self.tense = TenseMarking()
        self.overregularized: list[ItemEvidence] = []
        self.clauses = ClauseCounts()
        self.ipsyn = Ipsyn(lang)
        self._short: Ipsyn | None = None
        self.dss = Dss()
        self._heard: set[tuple[str, ...]] = set()

    @property
    def ipsyn_c(self) -> Ipsyn:
        return self._short or self.ipsyn.shortened()

    def score(
        self, said: Sequence[tuple[Contribution, bool]], *, narrative: bool, dialect: bool
    ) -> None:
        """Each contribution comes with whether it counts for MLU."""
        analyses = [contribution.analysis for contribution, _ in said]
        utterances = judged(analyses, narrative=narrative, dialect=dialect)
        for utterance, (contribution, counts) in zip(utterances, said, strict=True):
            self.utterances += 1
            self.brown.add(utterance)
            self.tense.add(utterance)
            self.overregularized += [
                evidence_of(item, utterance, [at])
                for item, at, _ in find("overregularized", utterance)
            ]
            if counts and not is_unfinished(utterance.record):
                self.clauses.add(utterance)
            if not (self.ipsyn.is_full and self.dss.is_full):
                self._add_to_scales(utterance, contribution, counts)

    def notes(self) -> Iterator[str]:
        if not self.utterances:
            yield "Brown's morphemes, IPSyn and DSS need tagged English"
            return
        if not self.ipsyn.is_full:
            also = f" and IPSyn-C {self.ipsyn_c.needs}" * (not self.ipsyn_c.is_full)
            needs = f"IPSyn needs {self.ipsyn.needs} different utterances{also}"
            yield f"{needs}, and the sample has {self.ipsyn.utterances}"
        if not self.dss.is_full:
            has = self.dss.sentences
            yield f"DSS needs {DSS_SENTENCES} different sentences, and the sample has {has}"

    def _add_to_scales(
        self, utterance: JudgedUtterance, contribution: Contribution, counts: bool
    ) -> None:
        codes = postcodes_of(utterance.record)
        fits = counts and not codes & _NOT_SPONTANEOUS and self._is_new(contribution)
        if not self.ipsyn.is_full and ("ip" in codes or (fits and "ipe" not in codes)):
            self.ipsyn.add(utterance)
            if self.ipsyn.utterances == SHORT_UTTERANCES:
                self._short = self.ipsyn.shortened()
        if not self.dss.is_full and (
            "dss" in codes or (fits and "dsse" not in codes and is_sentence(utterance))
        ):
            self.dss.add(utterance)

    def _is_new(self, contribution: Contribution) -> bool:
        """Whether it neither echoes the last speaker nor repeats an utterance of the sample."""
        record = contribution.analysis.record
        wording = wording_of(record)
        if contribution.answers and wording == wording_of(contribution.answers):
            return False
        wording += ("?",) if record.get("end", "").endswith("?") else ()
        is_new = wording not in self._heard
        self._heard.add(wording)
        return is_new
