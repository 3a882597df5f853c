import re

import pytest

from morpipe.samples.text2chat import convert


def _bytes(text):
    return text.encode() if isinstance(text, str) else text


@pytest.fixture(scope="session")
def tiers():
    """The lines below the headers of a sample's transcript, with a space for each tab."""

    def converted(text, name="sample.txt", **options):
        lines = convert(_bytes(text), name, **{"cut": False} | options).text.splitlines()[:-1]
        last = max(
            at for at, line in enumerate(lines) if line.startswith(("@ID", "@Media", "@Date", "@T"))
        )
        return [line.replace("\t", " ").replace("\x15", "•") for line in lines[last + 1 :]]

    return converted


@pytest.fixture(scope="session")
def childs(tiers):
    """The child's utterances, without their stops and times."""

    def converted(text, name="sample.txt", **options):
        mains = (line for line in tiers(text, name, **options) if line.startswith("*CHI"))
        return " / ".join(re.sub(r"^\S+ | [.?!]( •.*)?$", "", main) for main in mains)

    return converted


@pytest.fixture(scope="session")
def headers():
    def converted(text, name="sample.txt", **options):
        lines = convert(_bytes(text), name, cut=False, **options).text.splitlines()
        return [line.replace("\t", " ") for line in lines[2:-1] if line.startswith("@")]

    return converted
