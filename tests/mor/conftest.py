import re

import pytest

from morpipe.mor.ud2mor import ud2mor
from morpipe.ud.alignment import mwt_of

# TalkBank's grammar of the two tiers, written out apart from the code under test.
_FIRST = r"""[^\s\0.?|+~\-!$#@%=&\[\]<>()“”]"""
_LATER = r"[^\s\0.?|+~\-]"
_CHUNK = rf"[A-Za-z0-9:]+\|{_FIRST}{_LATER}*(-{_LATER}+(?<!=))*"
_LABEL = re.compile(
    "(NSUBJ|OBJ|IOBJ|CSUBJ|CCOMP|XCOMP|OBL|VOCATIVE|EXPL|DISLOCATED|ADVCL|ADVMOD|DISCOURSE|AUX|COP"
    "|MARK|NMOD|APPOS|NUMMOD|ACL|AMOD|DET|CLF|CASE|CONJ|CC|FIXED|FLAT|COMPOUND|LIST|PARATAXIS"
    "|ORPHAN|GOESWITH|REPARANDUM|PUNCT|ROOT|DEP)(-[A-Z0-9]+)*"
)


def _record(rows, lang="eng", **keys):
    ud, words = [], []
    for number, row in enumerate(re.split(r"\s*[;\n]\s*", rows.strip()), 1):
        form, *fields = row.split()
        if form.startswith("~"):
            form = form[1:]
            words[-1] += form
        else:
            words.append(form)
        lemma, upos, feats, head, deprel = fields + [form, "X", "_", "0", "root"][len(fields) :]
        word = {"id": number, "form": form, "lemma": lemma, "upos": upos, "feats": feats}
        word |= {"head": int(head), "deprel": deprel, "word": len(words) - 1}
        ud.append({key: value for key, value in word.items() if value != "_"})
    made = {"file": "f.cha", "line": 7, "lang": lang, "words": words, "ud": ud} | keys
    return made | {"mwt": mwt_of(ud, made["words"])}


@pytest.fixture(scope="session")
def record():
    """A record from rows of `form lemma UPOS feats head deprel`; `~form` continues a word."""
    return _record


@pytest.fixture(scope="session")
def assert_valid():
    def check(made):
        *items, end = made["mor"].split(" ")
        assert (len(items), end) == (len(made["words"]), made.get("end", "."))
        chunks = "~".join(items).split("~")
        assert all(re.fullmatch(_CHUNK, chunk) for chunk in chunks), made["mor"]
        arcs = [relation.split("|") for relation in made["gra"].split(" ")]
        assert [int(index) for index, _, _ in arcs] == list(range(1, len(chunks) + 2))
        assert all(_LABEL.fullmatch(label) for *_, label in arcs)
        assert all((head == "0") == (label == "ROOT") for _, head, label in arcs)
        (root,) = (index for index, head, _ in arcs if head == "0")
        assert arcs[-1][1:] == [root, "PUNCT"]
        for at in range(1, len(arcs) + 1):
            for _ in arcs:
                at = at and int(arcs[at - 1][1])
            assert at == 0

    return check


@pytest.fixture(scope="session")
def tiers(assert_valid):
    """The %mor without its terminator, and the %gra, of such rows."""

    def spell(rows, lang="eng", **keys):
        (made,) = ud2mor([_record(rows, lang, **keys)])
        assert_valid(made)
        return made["mor"].rpartition(" ")[0], made["gra"]

    return spell
