import pytest

from morpipe.samples.text2chat import convert


@pytest.fixture(scope="session")
def tiers():
    """The lines below the headers of a sample's transcript, with a space for each tab."""

    def converted(text, name="sample.txt", **options):
        lines = convert(text.encode(), name, **options).lines[:-1]
        last = max(
            at for at, line in enumerate(lines) if line.startswith(("@ID", "@Media", "@Date"))
        )
        return [line.replace("\t", " ").replace("\x15", "•") for line in lines[last + 1 :]]

    return converted


@pytest.fixture(scope="session")
def headers():
    def converted(text, name="sample.txt", **options):
        lines = convert(text.encode(), name, **options).lines
        return [line.replace("\t", " ") for line in lines[2:-1] if line.startswith("@")]

    return converted
