"""Cantonese: its own function words, since the model that tags it is often Mandarin's.

The tags are those of the Cantonese-HK treebank.
"""

from morpipe.languages.parts.finishing import Finishing, closed_classes
from morpipe.languages.parts.tagging import StanzaHabits, Tagging

CODES = ("yue",)
# Stanza has no Cantonese. Its nearest model is the one that Batchalign uses.
TAGGING = Tagging(unspaced=True, stanza=StanzaHabits(stand_in="zh-hant"))
FINISHING = Finishing(
    adjust=closed_classes(
        PRON="我 你 佢 我哋 你哋 佢哋 人哋 乜嘢 邊個 邊度 呢度",
        PART="嘅 啦 喇 嘞 㗎 囖 囉 吖 啫 喎 唧 嘛 吖嘛 晒 啊 呀",
        ADV="唔 未 噉 咁 噉樣 真係 即係 點解 啱啱 一齊 先至 成日",
        AUX="咗 唔好 係",
        ADP="喺",
        VERB="係 喺",
        DET="嗰",
        INTJ="唏 哎 哎吔 誒 欸 啊 呀",
    )
)
