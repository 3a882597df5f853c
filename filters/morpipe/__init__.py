"""Small filters that tag CHAT transcripts and tokenize text.

Each command's stage is a function here, from records to records:

    chat_inject(ud2mor(fast_tag(chat_extract("corpus"))), "corpus", output="tagged")
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:
    from morpipe.api import *  # noqa: F403
else:
    # Every command imports this package, and should not wait for the stages of all the others.
    def __getattr__(name: str) -> object:
        api = import_module("morpipe.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'morpipe' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
