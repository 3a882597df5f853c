"""The examples in a page of the manual."""

import re
from pathlib import Path


def code_blocks(page: Path, kind: str) -> list[str]:
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def console_steps(page: Path) -> list[tuple[str, str]]:
    """Each command after a `$`, and what it is shown to print."""
    text = "".join(code_blocks(page, "console"))
    return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
