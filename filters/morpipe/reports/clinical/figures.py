"""The measures of a profile as a parent reads them: a value, a name and a sentence."""

from typing import NamedTuple

from morpipe.measures.dss import DSS_SENTENCES
from morpipe.measures.ipsyn import IPSYN_UTTERANCES
from morpipe.measures.profile import NDW_TOKENS, SpeakerProfile
from morpipe.measures.variety import VOCD_TOKENS

_ENGLISH_ONLY = "Defined for English only."


class ShownMeasure(NamedTuple):
    name: str
    value: str  # empty if the sample does not give it
    meaning: str
    lacking: str = ""  # why it does not


def shown(value: float | None, form: str = ".2f") -> str:
    return "" if value is None else format(value, form)


def figures_of(profile: SpeakerProfile) -> dict[str, list[ShownMeasure]]:
    """By the heading that they stand under."""
    return {
        "Sentences": _sentences(profile),
        "Vocabulary": _vocabulary(profile),
        "Conversation": _conversation(profile),
    }


def _sentences(profile: SpeakerProfile) -> list[ShownMeasure]:
    ipsyn, dss, is_english = profile.ipsyn, profile.dss, bool(profile.morphemes)
    return [
        ShownMeasure(
            "IPSyn",
            shown(ipsyn.total, "d"),
            f"The kinds of phrase and sentence used, out of {2 * len(ipsyn.items)} points.",
            f"Needs {IPSYN_UTTERANCES} different utterances; this sample has {ipsyn.utterances}."
            if is_english
            else _ENGLISH_ONLY,
        ),
        ShownMeasure(
            "Developmental Sentence Score",
            shown(dss.score, ".1f"),
            "Points per sentence, with more for forms that children learn later (DSS).",
            f"Needs {DSS_SENTENCES} different sentences; this sample has {dss.sentences}."
            if is_english
            else _ENGLISH_ONLY,
        ),
        ShownMeasure(
            "Verbs per utterance",
            shown(profile.verbs_per_utterance),
            "It rises as phrases become sentences, and as sentences are joined.",
            "Needs tagged words.",
        ),
        ShownMeasure(
            "Spread of lengths",
            shown(profile.mlu_words_sd),
            "How far utterances typically differ from the average, in words (SD).",
        ),
    ]


def _vocabulary(profile: SpeakerProfile) -> list[ShownMeasure]:
    length = profile.length
    return [
        ShownMeasure(
            "Different words",
            shown(length.types, ",d"),
            f"Among the {length.tokens:,} counted, a ratio (TTR) of {shown(length.ttr or 0)}."
            " It depends on the sample's size.",
        ),
        ShownMeasure(
            f"In the first {NDW_TOKENS} words",
            shown(profile.ndw_100, "d"),
            "Different words, with go and went as one (NDW). Fair between samples.",
            f"Needs {NDW_TOKENS} tagged words.",
        ),
        ShownMeasure(
            "Word variety (vocd-D)",
            shown(profile.vocd, ".0f"),
            "Higher when fewer words are used over again, whatever the sample's size.",
            f"Needs {VOCD_TOKENS} tagged words, some of them repeated.",
        ),
        ShownMeasure(
            "Fresh words (MATTR)",
            shown(length.mattr, ".0%"),
            "The share of words in any short stretch of talk that are not repeats.",
            "The sample is too short.",
        ),
    ]


def _conversation(profile: SpeakerProfile) -> list[ShownMeasure]:
    return [
        ShownMeasure(
            "Understood",
            shown(profile.intelligibility, ".0%"),
            "Utterances of which the transcriber made out every word (intelligibility).",
        ),
        ShownMeasure(
            "Turns",
            shown(profile.turns, ",d"),
            "A turn is all that is said before someone else speaks.",
        ),
        ShownMeasure(
            "Words per turn",
            shown(profile.words_per_turn, ".1f"),
            "How much was said in each turn, on average.",
        ),
        ShownMeasure(
            "Utterances per turn",
            shown(profile.utterances_per_turn, ".1f"),
            "Above 1 when the speaker goes on without being asked.",
        ),
    ]
