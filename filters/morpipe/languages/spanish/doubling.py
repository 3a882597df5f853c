"""The words that are said twice on purpose in Spanish."""

from morpipe.languages.parts.doubling import Doubling
from morpipe.ud.word import word_set

DOUBLING = Doubling(
    meant=word_set("no sí muy ya ja guau miau pío cua mu pum toc ñam"),
    small=word_set("el la los las un una de a en y pero que es"),
)
