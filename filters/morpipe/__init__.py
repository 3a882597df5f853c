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
        api = vars(import_module("morpipe.api"))
        public = {key: value for key, value in api.items() if not key.startswith("_")}
        if name == "__all__":
            return list(public)
        if name not in public:
            raise AttributeError(f"module 'morpipe' has no attribute {name!r}")
        return public[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
