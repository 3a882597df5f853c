"""Mandarin: the particles and interjections of speech, which models of written text lack."""

from morpipe.languages.parts.finishing import Finishing, closed_classes
from morpipe.languages.parts.tagging import Tagging

_EITHER = "啊 呀 哦 喔 噢 哇 欸 耶"  # ends a sentence, or stands alone

CODES = ("zho",)
TAGGING = Tagging(unspaced=True)
FINISHING = Finishing(
    adjust=closed_classes(
        PART=f"吗 嗎 吧 呢 啦 嘛 咧 喽 嘍 {_EITHER}",
        INTJ=f"嗯 哎 唉 诶 誒 咦 哎呀 哎哟 哎喲 哈哈 {_EITHER}",
    )
)
