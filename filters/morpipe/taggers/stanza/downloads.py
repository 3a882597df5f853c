"""Downloading, by the library that Stanza uses: it waits when told to, retries and resumes."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import responses
from typing import BinaryIO

from huggingface_hub import get_token, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.file_download import http_get

from morpipe.stream.errors import MorpipeError

_ON_THE_HUB = re.compile(r"https://huggingface\.co/([^/]+/[^/]+)/resolve/([^/]+)/(.+)")


class DownloadError(MorpipeError):
    """The network or the server failed us, and not the disk."""


def fetch(url: str, file: BinaryIO) -> None:
    """What is on Hugging Face's hub comes from `HF_ENDPOINT`, and `HF_TOKEN` goes only there."""
    headers = {}
    if parts := _ON_THE_HUB.fullmatch(url):
        repository, revision, name = parts.groups()
        url = hf_hub_url(repository, name, revision=revision)
        headers = {"Authorization": f"Bearer {token}"} if (token := get_token()) else {}
    try:
        with _unannounced_retries():
            http_get(url, file, headers=headers)
    except Exception as error:  # their classes depend on the HTTP library of the hub's version
        if isinstance(error, OSError) and error.errno and not hasattr(error, "request"):
            raise
        raise DownloadError(f"cannot download {url}: {_cause(error)}") from None


@contextmanager
def _unannounced_retries() -> Iterator[None]:
    """The library would print two lines for each; the last failure is enough."""
    loggers = [
        logging.getLogger(f"huggingface_hub.{it}") for it in ("file_download", "utils._http")
    ]

    def is_wanted(_: logging.LogRecord) -> bool:
        return False

    for logger in loggers:
        logger.addFilter(is_wanted)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(is_wanted)


def _cause(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server says {response.status_code} {responses.get(response.status_code, '')}"
    if isinstance(error, OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "the server's certificate is not trusted"
    kind = type(error).__name__
    if kind.startswith(("Connect", "Proxy")):
        return "no connection"
    if kind.startswith(("Read", "RemoteProtocol", "Chunked")):
        return "the connection broke"
    return str(error)
