"""How English is typed, and how SALT's slashed endings are spelled: `stop/ed` is *stopped*."""

import re

from morpipe.languages.english.numbers import say_money, say_number
from morpipe.languages.english.spelling import with_ending
from morpipe.languages.english.spoken import SPOKEN
from morpipe.languages.lexicon import lexicon_of
from morpipe.languages.parts.habits import Habits, listed_form
from morpipe.ud.word import word_set

_IRREGULAR = {
    ("have", "s"): "has",
    ("be", "s"): "bes",
    ("be", "en"): "been",
    ("do", "en"): "done",
    ("go", "en"): "gone",
    ("can", "n't"): "can't",
    ("will", "n't"): "won't",
    ("shall", "n't"): "shan't",
    ("do", "'t"): "don't",
}
_PARTICIPLE_STEMS = {
    **{"break": "broke", "choose": "chose", "freeze": "froze", "speak": "spoke", "steal": "stole"},
    **{"wake": "woke", "get": "got", "forget": "forgot", "bite": "bit", "hide": "hid"},
    **{"ride": "rid", "write": "writ"},
}
_BY_RULE = word_set("s es ed en ing er est")
_VOICED = re.compile(r"\w*(?:leaf|loaf|thief|knife|wife|life|alf|elf|wolf|scarf|hoof)")
_EXCLAIMED = re.compile(r"[nm]?[ua]+h[huoma]*|u+m+h[um]+|aw+|yay|w?h?oop.*|.+(?:cha|[fdst]ta)")
_CLITIC = re.compile(r"(?:n't|'(?:[sdm]|re|ve|ll))$")
_CHILDS_ENDING = re.compile(r"(?:(.)\1)?(?:e?d|e?s|ing|en|er|est)$")


def _add_ending(root: str, ending: str) -> str:
    ending = ending.replace("3s", "s")
    if form := _IRREGULAR.get((root.lower(), ending)):
        return root[0] + form[1:]
    if ending == "z":
        return root + "'s"
    if "'" in ending:  # h's is has, and 'us is the end of let's
        return root + re.sub("^[hd]|u", "", ending)
    if ending == "en" and (stem := _PARTICIPLE_STEMS.get(root.lower())):
        root = root[0] + stem[1:]
    if ending in _BY_RULE and not (ending == "s" and _VOICED.fullmatch(root.lower())):
        return with_ending(root, ending)
    return listed_form(_other_spellings(root, ending), "eng")


def _other_spellings(root: str, ending: str) -> list[str]:
    """*leaves*, *happily*, *gently*, *sunny*. What no dictionary has is the two run together."""
    if ending == "s":
        return [re.sub("fe?$", "ves", root)]
    stems = (root, re.sub("y$", "i", root), root[:-1], root[:-2], root + root[-1], f"{root}al")
    return [stem + ending for stem in stems if stem == root or len(stem) > 2]


def _is_unlisted_word(word: str) -> bool:
    """Such as *goed* and *foots*, or *aww* and *dat*."""
    if (ending := _CHILDS_ENDING.search(word)) and (lexicon := lexicon_of("eng")):
        root = word[: ending.start()] + (ending[1] or "")
        if len(root) > 1 and (lexicon.readings(root) or lexicon.readings(f"{root}e")):
            return True
    if (clitic := _CLITIC.search(word)) and (lexicon := lexicon_of("eng")):
        return bool(clitic[0] == "n't" or lexicon.readings(word[: clitic.start()]))
    return bool(_EXCLAIMED.fullmatch(word) or SPOKEN.form(word))


HABITS = Habits(
    titles=word_set("capt dr jr lt mr mrs ms mt mx prof rev sgt sr st vs"),
    signs={"&": "and", "+": "plus", "=": "equals", "%": "percent", "@": "at"},
    clipped=frozenset(form for form in SPOKEN.forms if form.startswith("'")),
    exclamations=word_set("uh-oh uh-huh"),
    maze_fillers=word_set("ah eh hm hmm like mm oh ok okay well you_know i_mean"),
    capital_words=word_set("i"),
    initialisms=word_set("tv ok dvd cd abc abcs usa pe id"),
    called=word_set(
        """mom mommy momma mum mummy mama dad daddy dada papa grandma grandpa granny nana auntie mr
        mrs ms dr ben bill billy bob bobby carol charlie daisy eve frank god grace harry jack jenny
        jimmy joey john johnny josh lily mark mickey mike molly nick pat peter rob sally sue tom
        tony barney batman bluey snoopy superman american english french german spanish"""
    ),
    elision="'t",
    is_unlisted_word=_is_unlisted_word,
    endings=r"3s|e?s|z|ed|en|ing|ly|er|est|n't|'(?:us|ll|re|ve|[smdt])|[hd]'(?:s|d|ve)",
    add_ending=_add_ending,
    say_number=say_number,
    say_money=say_money,
)
