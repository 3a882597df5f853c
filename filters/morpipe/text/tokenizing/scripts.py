"""Unicode scripts, which OpenNMT calls alphabets, by their four-letter codes."""

from functools import lru_cache

from morpipe.stream.errors import UsageError

# OpenNMT's manual lists these two blocks, which hold no letters and so are never cut.
_BLOCKS = ("kangxi", "kanbun")


def find_script(name: str) -> str | None:
    """`Hani` for `Han`, `han` or `Hani`."""
    from fontTools import unicodedata  # slow to import

    if name.lower() in _BLOCKS:
        return name
    if unicodedata.script_name(name.title(), default=None):
        return name.title()
    code: str | None = unicodedata.script_code(name, default=None)
    return code


def script_named(name: str) -> str:
    if script := find_script(name):
        return script
    raise UsageError(f"unknown alphabet {name!r}", "name a Unicode script, such as Han or Thai")


@lru_cache(maxsize=1 << 14)
def script_of(letter: str, previous: str) -> str:
    """A letter that scripts share, such as `ー`, goes on with the script before it if it can."""
    from fontTools import unicodedata

    script: str = unicodedata.script(letter)
    if script != "Zyyy":
        return script
    sharing: set[str] = unicodedata.script_extension(letter)
    return previous if previous in sharing else min(sharing)
