"""What the pages share: their sources in `web/`, and the policy that keeps them to themselves."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files


def web_source(*names: str) -> str:
    folder = files("morpipe.reports") / "web"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


def content_policy(style: str, script: str) -> str:
    """Under it a browser runs no script but ours, and fetches nothing."""
    return (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src {_hash(script)}; base-uri 'none'; form-action 'none'"
    )


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
