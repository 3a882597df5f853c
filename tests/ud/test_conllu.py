import gzip

import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.ud.conllu import format_sentence, parse_sentences, read_sentences

SENTENCE = """\
# text = I'm a = _
1-2	I'm	_	_	_	_	_	_	_	Mine=1
1	I	I	PRON	PRP	Case=Nom	3	nsubj	_	_
2	'm	be	AUX	_	_	3	cop	_	_
3	_	_	SYM	_	_	0	root	_	Gloss=a b

"""
REST = "\t_" * 8


def test_a_sentence_is_read_and_written():
    (sentence,) = parse_sentences(["# newdoc", "", *SENTENCE.split("\n")], "t")
    assert sentence.ud[1] == {
        **{"id": 2, "form": "'m", "lemma": "be", "upos": "AUX"},
        **{"head": 3, "deprel": "cop"},
    }
    assert sentence.ud[2]["lemma"] == "_"
    assert [(form, len(words)) for form, words in sentence.tokens()] == [("I'm", 2), ("_", 1)]
    assert (sentence.place, sentence.comments) == ("t:3", {"text": "I'm a = _"})
    assert format_sentence(sentence) == SENTENCE


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.rstrip(),
        lambda text: f"\n\n{text}\t\t\n \n",
        lambda text: text.replace("\n", "\t\n"),
        lambda text: text.replace("3\t_", f"2.1\tgone{REST}\n3\t_"),
    ],
)
@pytest.mark.parametrize("name", ["t.conllu", "t.conllu.gz"])
def test_files_as_people_save_them(tmp_path, change, name):
    data = change(SENTENCE).encode()
    (path := tmp_path / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    assert list(map(format_sentence, read_sentences([path, path]))) == [SENTENCE] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "1 a a X _ _ 0 root _ _",
            "t:1: CoNLL-U has 10 columns with tabs between; this line has 1",
        ),
        (f"1\ta{REST}\n1\tb{REST}", "t:2: ID 1 stands where 2 is due; put a blank line between"),
        (f"one\ta{REST}", "t:1: 'one' is not a word's ID"),
        (f"1\t{REST}", "t:1: FORM is empty"),
        ("1\ta\t_\t_\t_\t_\t-1\t_\t_\t_", "t:1: HEAD '-1' is not a word's ID"),
        (f"1-1\ta{REST}", "t:1: the range 1-1 is too short"),
        (f"1-2\tab{REST}\n1\ta{REST}\n2-3\tbc{REST}", "t:3: the range 2-3 is too short, or overl"),
        (f"1-2\tab{REST}\n1\ta{REST}", "t:2: the sentence ends inside the token 'ab'"),
        (f"# text = a\r1\ta{REST}\r", "t:1: lines end in a bare CR"),
        ('{"words": []}', "t:1: records, not CoNLL-U"),
        ("@UTF8", "t:1: a transcript, not CoNLL-U"),
    ],
)
def test_faults_are_named_with_their_line(text, message):
    with pytest.raises(MorpipeError) as raised:
        list(parse_sentences(text.split("\n"), "t"))
    assert str(raised.value).startswith(message)


def test_a_cut_archive_is_named(tmp_path):
    (path := tmp_path / "t.gz").write_bytes(gzip.compress(SENTENCE.encode())[:-9])
    with pytest.raises(MorpipeError, match=r"t\.gz: not a whole gzip file"):
        list(read_sentences([path]))
