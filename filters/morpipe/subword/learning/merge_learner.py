"""Learn merges. BPE is the case in which nothing is penalized."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from morpipe.stream.garbage_collector import collector_paused
from morpipe.stream.messages import counted, progress, warn
from morpipe.subword.codes import END_MARKED, EdgeMarkers, MergeCodes, SymbolPair
from morpipe.subword.learning.pairs import CorpusPairs, CountedWord
from morpipe.subword.learning.ranking import TIES, PairRanking
from morpipe.subword.word_units import characters

MIN_FREQUENCY = 2
_BLOCK = 128


@dataclass(frozen=True)
class MergeSchedule:
    """How many merges to learn, and the power of the penalty at the first and the last."""

    steps: int
    gamma_start: float = 0.0
    gamma_end: float = 0.0

    def gamma(self, step: int) -> float:
        done = min(step / max(self.steps - 1, 1), 1)
        return self.gamma_start + (self.gamma_end - self.gamma_start) * done


def learn_merges(
    words: Iterable[CountedWord],
    schedule: MergeSchedule,
    *,
    ties: str = "opennmt",
    min_frequency: int = MIN_FREQUENCY,
) -> Iterator[SymbolPair]:
    """Give merges, best first, until the schedule ends or no pair is frequent enough."""
    with collector_paused():
        pairs = CorpusPairs(words)
        ranking = PairRanking(pairs.tallies, TIES[ties], min_frequency)
        for step in range(schedule.steps):
            if step % _BLOCK == 0:
                ranking.expect(min(schedule.gamma(step), schedule.gamma(step + _BLOCK)))
            pair = ranking.best(schedule.gamma(step))
            if pair is None:
                return
            yield pair
            ranking.add(pairs.merge(pair))


def watched(merges: Iterator[SymbolPair], wanted: int) -> list[SymbolPair]:
    """Show progress, and say so if the text runs out of merges."""
    learned = list(progress(merges, "merges", wanted))
    if len(learned) < wanted:
        problem = f"the text ran out after {counted(len(learned), 'merge')} of {wanted:,}"
        warn(f"{problem}: no other pair is frequent enough")
    return learned


def learn_bpe_codes(
    counts: Mapping[str, int],
    size: int,
    *,
    markers: EdgeMarkers = END_MARKED,
    ties: str = "opennmt",
    min_frequency: int = MIN_FREQUENCY,
) -> MergeCodes:
    """Learn up to `size` merges from words, which hold no space, and their frequencies.

    With subword-nmt's ties, words also start as its bare code points, so as to give its codes.
    """
    units = list if ties == "subword-nmt" else characters
    words = (
        CountedWord(markers.mark(units(word)), frequency) for word, frequency in counts.items()
    )
    merges = learn_merges(words, MergeSchedule(size), ties=ties, min_frequency=min_frequency)
    return MergeCodes(watched(merges, size), markers)
