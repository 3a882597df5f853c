"""The models of `fast-tag` that come with morpipe."""

from pathlib import Path

from morpipe.stream.languages import normal_language

_FOLDER = Path(__file__).parents[2] / "models" / "fast"
_NAMES = {"eng": "english", "fra": "french", "ita": "italian", "spa": "spanish"}

BUNDLED = {code: _FOLDER / f"{name}.safetensors" for code, name in _NAMES.items()}
ENGLISH = BUNDLED["eng"]


def bundled_model(lang: str) -> Path | None:
    """The file for `fr`, `fra` or `French`, if there is one."""
    path = BUNDLED.get(normal_language(lang))
    return path if path and path.exists() else None
