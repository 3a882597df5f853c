import shlex

import pytest

MERGES = "l o|lo w|e r</w>|e s|es t</w>|a b|ab a|w i|i p|a a|ता ब|, ,|( a|1 2|ß a"


@pytest.fixture(scope="session")
def codes(tmp_path_factory):
    path = tmp_path_factory.mktemp("codes") / "codes"
    path.write_text("#version: 0.2\n" + MERGES.replace("|", "\n") + "\n", encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def line(run, codes):
    """What a command line makes of one line. `CODES` stands for the small codes file."""

    def answer(command, text):
        argv = [codes if part == "CODES" else part for part in shlex.split(command)]
        result = run(*argv, stdin=f"{text}\n")
        assert (result.status, result.err) == (0, "")
        return result.out.removesuffix("\n")

    return answer
