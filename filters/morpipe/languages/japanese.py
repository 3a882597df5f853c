"""Japanese: spoken verb forms and interjections, which models of written text do not know.

Lemmas are spelled as in the Japanese treebanks.
"""

import re

from morpipe.languages.parts.finishing import Analysis, Finishing, closed_classes
from morpipe.languages.parts.tagging import Tagging

_AUXILIARIES = {
    form: lemma
    for lemma, forms in {
        "仕舞う": "ちゃう ちゃっ ちゃった ちゃって ちゃお ちゃおう じゃう じゃっ じゃった",
        "てる": "てる てた てない",
        "ない": "なきゃ なくちゃ なくっちゃ",
    }.items()
    for form in forms.split()
}
# A verb written in one word with a contracted auxiliary. The stem must end as a verb's does,
# in kana, so that 捨てる and おもちゃ are left alone.
_CONTRACTED = re.compile(
    "(.+[えけげせねべめれきちりびしいっん])"
    "(?:[ちじ]ゃ(?:う|った|って|おう?)|[てで](?:る|た|ない)|なきゃ|なくっ?ちゃ|と(?:く|いて|いた))"
)
# Not あっ or おっ, which are also forms of ある and おる.
_interjections = closed_classes(
    INTJ="ううん うん あれっ えっ わあ わー はい はーい よいしょ バイバイ"
)


def _adjust(word: Analysis) -> Analysis:
    if word.form in _AUXILIARIES:
        return word._replace(lemma=_AUXILIARIES[word.form], upos="AUX")
    is_known = word.upos in ("VERB", "AUX") and word.lemma not in ("", word.form)
    if not is_known and (match := _CONTRACTED.fullmatch(word.form)):
        return word._replace(lemma=_dictionary_form(match[1]) or word.form, upos="VERB")
    return _interjections(word)


def _dictionary_form(stem: str) -> str | None:
    """None after っ and ん, each of which stands for three endings."""
    if stem[-1] in "っん":
        return None
    return stem[:-1] + {"し": "す", "い": "く"}.get(stem[-1], stem[-1] + "る")


CODES = ("jpn",)
TAGGING = Tagging(unspaced=True)
FINISHING = Finishing(adjust=_adjust)
