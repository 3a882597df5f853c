"""The models of `fast-tag` that come with morpipe. Each is named after its language's module."""

from pathlib import Path

from morpipe.languages import find_language

_FOLDER = Path(__file__).parents[2] / "models" / "fast"


def bundled_model(lang: str) -> Path | None:
    """The file for a language, by any of its codes or names, if there is one."""
    module = find_language(lang)
    path = _FOLDER / f"{module.__name__.rpartition('.')[2]}.safetensors" if module else None
    return path if path and path.exists() else None
