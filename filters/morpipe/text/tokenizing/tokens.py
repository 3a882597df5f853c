"""A token, before its joiners and its case are spelled out."""

from dataclasses import dataclass

# Kinds. In conservative mode a number is a word; in space and none modes, text is a chunk.
WORD, NUMBER, OTHER, CHUNK, PROTECTED = "word", "number", "other", "chunk", "protected"
SEPARATOR = "separator"

# The bounds of a cache of tokens. It counts entries, so it must be spared the long ones.
REMEMBERED_TOKENS = 1 << 15
LONGEST_REMEMBERED = 100


@dataclass(slots=True)
class TextToken:
    text: str
    kind: str
    # A cut that was no space has one joiner, which belongs to the token on one side of it.
    joins_left: bool = False
    joins_right: bool = False
    stands_alone: bool = False  # its joiners or spacer are tokens of their own
    features: str = ""  # `￨f1￨f2`, as the input had them
    case: str = "N"
    original: str = ""  # the text before lowercasing
    continues: bool = False  # a word's second or later piece
    before: str = ""  # case markup
    after: str = ""
