"""What ends an utterance: in CHAT, in UD, and in the running text of any script."""

# Longest first, so that a pattern made of them takes `+...` whole.
CHAT_TERMINATORS = (
    *("+...", "+..?", "+//.", "+//?", '+"/.', "+/.", "+/?", '+".', "+!?", "+."),
    *(".", "?", "!"),
)
# All that UD and the taggers know. A fast model has a row for each, in this order.
PLAIN_TERMINATORS = (".", "?", "!")

# The CHAT terminator for each that running text may have.
TEXT_TERMINATORS = {
    **dict.fromkeys(".。．｡।॥۔։።။។", "."),
    **dict.fromkeys("?？؟፧\N{GREEK QUESTION MARK}", "?"),
    **dict.fromkeys("!！", "!"),
    **dict.fromkeys(("...", "…", "……"), "+..."),
}


def terminator_of(token: str) -> str:
    """The CHAT terminator that a token of text stands for: `?` for `؟`. Empty if it is none."""
    return TEXT_TERMINATORS.get(token, "")


def plain_terminator(end: str) -> str:
    """The `.`, `?` or `!` that stands for a CHAT terminator in UD."""
    return end[-1] if end.endswith(("?", "!")) else "."
