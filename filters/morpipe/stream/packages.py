"""What to say of a package that a light install, or a platform, does not have."""

import sys

from morpipe.stream.errors import MorpipeError

_STANZA = '"stanza>=1.15,<1.16"'
_REQUIREMENTS = {
    "fontTools": "fonttools",
    "huggingface_hub": _STANZA,
    "matplotlib": "matplotlib",
    "stanza": _STANZA,
    "torch": f"torch {_STANZA}",
    "transformers": "transformers",
}
_WITHOUT_TORCH = {("darwin", "x86_64"): "Intel Macs", ("win32", "ARM64"): "Windows on ARM"}


def missing_package(error: ModuleNotFoundError) -> MorpipeError | None:
    """None for a package that every install has, whose absence is a fault."""
    name = (error.name or "").partition(".")[0]
    if name not in _REQUIREMENTS:
        return None
    import platform

    system = _WITHOUT_TORCH.get((sys.platform, platform.machine()))
    if system and name not in ("fontTools", "matplotlib"):
        remedy = "fast-tag works without it, also with a model from another computer"
        return MorpipeError(f"this needs torch, which is not made for {system}", remedy)
    problem = f"this needs {name}, which is not installed"
    return MorpipeError(problem, f"add it with pip install {_REQUIREMENTS[name]}")
