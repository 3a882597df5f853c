"""The words that are said twice on purpose in Italian."""

from morpipe.languages.parts.doubling import Doubling
from morpipe.ud.word import word_set

DOUBLING = Doubling(
    meant=word_set("no sì piano molto così quasi ciao bau miao pio qua bum toc gnam"),
    small=word_set("io il lo la un una di a in e ma che è"),
)
