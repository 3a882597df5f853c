from pathlib import Path

import pytest

from morpipe import chat_extract, mor2ud

LONG, SHORT, BARE = "she is happy .", "he walks .", "he walk ."


@pytest.fixture(scope="session")
def child():
    """A child's records, with so many utterances of three words, of two, and of two without tense.

    The first two kinds have three morphemes, and the last has two.
    """
    records = mor2ud(chat_extract(Path(__file__).with_name("contexts.cha"), tiers=True))
    said = {record["main"].partition(" [+ ")[0]: record for record in records}

    def sample(long=0, short=0, bare=0, *, others=(), **keys):
        lines = [*[LONG] * long, *[SHORT] * short, *[BARE] * bare]
        every = [*(said[line] for line in lines), *(said[line] | own for line, own in others)]
        about = {"months": 50.0, "file": "f.cha"} | keys
        numbered = (
            record | about | {"utt": at, "last": at == len(every)}
            for at, record in enumerate(every, 1)
        )
        return [{key: value for key, value in it.items() if value is not None} for it in numbered]

    return sample
