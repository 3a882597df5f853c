"""The words that are said twice on purpose in French."""

from morpipe.languages.parts.doubling import Doubling
from morpipe.ud.word import word_set

DOUBLING = Doubling(
    meant=word_set("non oui si nous vous très vite ouaf miam coin meuh pan toc tut cui"),
    small=word_set("je tu il elle on le la les un une de à et mais c'est"),
)
