"""What a label shows by itself: a role, a code, a name, or that it is no speaker's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import not_

from morpipe.samples.glossary import fits, meaning, meanings, words_in
from morpipe.samples.sample import is_finished, most
from morpipe.samples.stage_directions import direction

MOST_WORDS = 6

# A child says these, so a line that opens with one may have no label.
_CALLED = ("mother", "father", "grandmother", "grandfather", "sister", "brother", "teacher")
_CODE = re.compile(r"[^\W\d_]{1,12}[ _#-]?\d{1,3}")  # S1, SPEAKER_00
_PARTICLE = re.compile(r"d[aeiou]|del|der|v[ao]n|la|le|of|i[A-Z]\w+")  # de, van, iPad


@lru_cache(maxsize=4096)
def role_of(label: str) -> str:
    """`mother` for `Mom` and `Kit's mom`, `child` for `Child 2`. Empty for a name."""
    if role := meaning("roles", label):
        return role
    is_short = len(words_in(label)) <= MOST_WORDS and not any(meanings("fields", label))
    return next(filter(None, meanings("roles", label)), "") if is_short else ""


@lru_cache(maxsize=4096)
def is_field(label: str) -> bool:
    """`Age`, `Note`, `Total utterances`, `Picture 2`: what stands after it was not said."""
    if meaning("roles", label):
        return False
    if meaning("fields", label) or meaning("columns", label) in ("speaker", "text"):
        return True
    words, kinds = words_in(label), meanings("fields", label)
    # `Pat Page` is a name.
    is_name = all(map(str.istitle, words)) and kinds[:1] == [""] and {*kinds} <= {"", "other"}
    return any(kinds) and (not is_name or any(meanings("roles", label)))


def is_namesake(label: str, texts: Sequence[str]) -> bool:
    """Whether `Page` or `Story` is somebody, by the texts that it labels: no numbers or titles."""
    titles = (it[:1].isdecimal() or (it[:1].isupper() and not is_finished(it)) for it in texts)
    return fits("names", label) and len(texts) > 1 and most(map(not_, titles))


def is_speakers(label: str) -> bool:
    """Whether it is a role or a code, and so needs no other line to show that it is a label."""
    return is_never_speech(label) or bool(meaning("roles", label))


def _is_initial(label: str) -> bool:
    return len(label) == 1 and label.isalpha() and label.upper() not in "IAY"


@lru_cache(maxsize=4096)
def is_never_speech(label: str) -> bool:
    """`Examiner`, `MOT`, `C`, `Speaker 2`: no utterance opens so."""
    role, words = meaning("roles", label), words_in(label)
    if role:
        return role not in _CALLED or label.isupper()
    is_numbered = bool(_CODE.fullmatch(label)) and (" " not in label or _is_speaker(words[0]))
    is_lettered = len(words) == 2 and len(words[1]) == 1 and _is_speaker(words[0])
    return _is_initial(label) or is_numbered or is_lettered


def _is_speaker(word: str) -> bool:
    return bool(meaning("roles", word)) or meaning("columns", word) == "speaker"


@lru_cache(maxsize=4096)
def is_like_a_name(label: str) -> bool:
    """`Pat Reed, MS`, `Kit's mom`; but not `Okay`, `The boy` or `3 May 2024`."""
    words = words_in(label)
    if not 0 < len(words) <= MOST_WORDS + 2 or words[0][0].islower() or words[0].isdecimal():
        return False
    if re.search(r"\d{4}|[?!]", label) or fits("replies", label.strip(".")) or direction(label):
        return False
    lower = (word for word in words if word[0].islower())
    return all(_PARTICLE.fullmatch(word) or meaning("roles", word) for word in lower)
