import shlex

import pytest
from hypothesis import strategies as st

import morpipe

TRAPS = [
    *'aablowerAABLW12   \t\r\n\x00\x85\xa0\u2028\ufeff.,-_(%@{"',
    *"￭▁￨％＃：｟｠İıßẞǅΣςſ\u212a𐐀𐐨东ーकिता्\u0301\u0345\u200c\u200d",
    *("low", "％0041", "％d801", "￨C", "</w>", "｟p｠", "｟mrk_case_modifier_C｠", "｟a b：c｠"),
    *("er", "est", "The", "NATO", "किताब", "<s>", "<0x41>", "｟URL：x｠", "\x08", "\x01"),
]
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


@pytest.fixture(scope="session")
def corpus():
    lines = [
        "The lower rate, 3.5%, isn't the lowest (see ｟URL：a.org｠ or ｟URL：b.org｠).",
        "Lower WiFi rates  for NATO: 12 of 12ab, re-ran.\tOK?",
        "किताबें पढ़ो। विद्यार्थी किताब पढ़ता है। 东京",
    ]
    return [{"text": line} for line in lines * 3]


@pytest.fixture(scope="session")
def learned(tmp_path_factory, corpus):
    """Codes files of each kind, by name."""
    folder = tmp_path_factory.mktemp("learned")
    morpipe.learn_bpe(corpus, size=60, tok_mode="conservative", output=folder / "bpe")
    morpipe.learn_bpe(corpus, size=60, bpe_mode="both", tok_case_feature=True, output=folder / "v3")
    morpipe.learn_sutra(corpus, merges=60, output=folder / "sutra")
    morpipe.learn_sutra(corpus, merges=60, block=True, output=folder / "block")
    return {path.name: path for path in folder.iterdir()}


@pytest.fixture(scope="session")
def tokenizer_file(tmp_path_factory, corpus, learned):
    path = tmp_path_factory.mktemp("tokenizer") / "tok.json"
    morpipe.learn_vocab(corpus, size=380, bpe_model=learned["bpe"], special="<mask>", output=path)
    return path


@pytest.fixture(scope="session")
def awkward_text():
    """A strategy for any text, with much of what a tokenizer could trip over."""
    traps = st.sampled_from(TRAPS)
    return st.lists(traps | traps | st.characters(codec="utf-8"), max_size=12).map("".join)
