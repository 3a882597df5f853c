"""Brown's 14 grammatical morphemes: where each was needed, and whether it was said."""

from dataclasses import dataclass, field

from morpipe.measures.contexts import JudgedUtterance
from morpipe.measures.scored_items import ItemEvidence, ScoredItem, items_of, phrase_of


@dataclass
class MorphemeUse:
    item: ScoredItem
    uses: list[ItemEvidence] = field(default_factory=list)
    omissions: list[ItemEvidence] = field(default_factory=list)
    wrong: list[ItemEvidence] = field(default_factory=list)  # another form was said
    host_lemmas: set[str] = field(default_factory=set)

    @property
    def hosts(self) -> int:
        """With how many different words it was used."""
        return len(self.host_lemmas)

    @property
    def lacks(self) -> int:
        return len(self.omissions) + len(self.wrong)

    @property
    def contexts(self) -> int:
        return len(self.uses) + self.lacks

    @property
    def supplied(self) -> float | None:
        """Its share of the contexts. Where only codes show a lack, nobody may have looked."""
        is_known = self.lacks or (self.uses and self.item.seen)
        return len(self.uses) / self.contexts if is_known else None


class MorphemeSample:
    def __init__(self, lang: str) -> None:
        self._uses = {item: MorphemeUse(item) for item in items_of("morphemes", lang)}
        self.morphemes = list(self._uses.values())

    def add(self, utterance: JudgedUtterance) -> None:
        for evidence, outcome, at in utterance.contexts:
            use = self._uses[evidence.item]
            if outcome != "supplied":
                (use.omissions if outcome == "omitted" else use.wrong).append(evidence)
                continue
            use.uses.append(evidence)
            phrase = phrase_of(use.item, utterance, at)
            host = utterance.words[next((other for other in phrase if other != at), at)]
            use.host_lemmas.add(host.get("lemma", host["form"]).casefold())
