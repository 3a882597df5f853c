"""The stage that the taggers share, with a model that needs no network."""

import unicodedata
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.languages.parts.tagging import UtteranceToTag, WordCue
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.taggers import model_pool
from morpipe.taggers.model import NoModel
from morpipe.taggers.tagging import TaggingSettings, TaggingStage
from morpipe.ud.alignment import aligned_groups
from morpipe.ud.tree import repaired_tree


class Chain:
    """Cuts words at apostrophes, and hangs each from the one before."""

    corrected = frozenset()

    def __init__(self, lang):
        self.name = f"chain {lang}"
        self.lang = lang
        self.asked = []

    def tag(self, utterances):
        self.asked += utterances
        return list(map(self.analyse, utterances))

    def analyse(self, utterance):
        ud = []
        for index, word in enumerate(utterance.words):
            for form in word.replace("'", " '").split():
                arc = {"head": len(ud), "deprel": "dep" if ud else "root", "word": index}
                ud.append({"id": len(ud) + 1, "form": form, "lemma": self.lang, "upos": "X", **arc})
        end = {"id": len(ud) + 1, "form": utterance.end, "head": 1, "deprel": "punct", "end": True}
        return [*ud, end]

    def segment(self, texts):
        return [[text[at : at + 2] for at in range(0, len(text), 2)] for text in texts]


class Shelf:
    def __init__(self):
        self.loaded = []

    def __call__(self, lang):
        if lang == "tlh":
            raise NoModel("no model for tlh")
        if lang == "fin":
            raise MorpipeError("cannot download", "try again")
        self.loaded.append(Chain(lang))
        return self.loaded[-1]


def said(text, /, lang="eng", **keys):
    return {"words": text.split(), "lang": lang, "end": ".", **keys}


def tagged(records, shelf=None, batch_words=8000, fixes=None, **options):
    return list(
        TaggingStage(shelf or Shelf(), TaggingSettings(**options), fixes).stream(
            records, batch_words
        )
    )


def forms(record):
    return [word["form"] for word in record["ud"]]


def test_a_record_gets_words_tokens_and_the_name_of_the_model():
    stale = {"mor": "old", "gra": "old", "ud": [], "mine": 1}
    split, plain = tagged([said("she's in", **stale), said("in", mwt=[])])
    assert forms(split) == ["she", "'s", "in", "."]
    assert split["mwt"] == [{"first": 1, "last": 2, "form": "she's"}]
    assert (split["model"], split["mine"]) == ("chain eng", 1)
    assert not {"mor", "gra"} & split.keys()
    assert "mwt" not in plain


def test_settled_and_wordless_records_need_no_model():
    shelf = Shelf()
    records = [
        said("hi", skip="mine", mor="kept"),
        {"file": "f", "error": "x"},
        said("", mor="old"),
    ]
    assert tagged(records, shelf) == [said("hi", skip="mine", mor="kept"), records[1], said("")]
    assert not shelf.loaded


@pytest.mark.parametrize(
    ("end", "sent"), [("+...", "."), ("+/?", "?"), ("+!?", "?"), ("!", "!"), ('+"/.', ".")]
)
def test_the_terminator_is_sent_as_treebanks_have_it(end, sent):
    (record,) = tagged([said("so", end=end)])
    assert (forms(record), record["end"]) == (["so", sent], end)


def test_the_model_sees_plain_spellings_and_the_record_keeps_its_own():
    shelf, cafe = Shelf(), unicodedata.normalize("NFD", "café")
    marks = [{"word": 0, "errors": ["*"]}, {"word": 2, "form": "o", "hint": "n"}]
    (record,) = tagged([said(f"Mommy ‡ {cafe} „ it’s", marks=marks)], shelf)
    words = ("Mommy", ",", "café", ",", "it's")
    assert shelf.loaded[0].asked == [UtteranceToTag(words, ".", (WordCue(2, "o", "n"),))]
    assert forms(record) == ["Mommy", "‡", cafe, "„", "it", "'s", "."]


@pytest.mark.parametrize(
    ("text", "words", "end"),
    [
        ("Don't, Ann!", ["Don't", ",", "Ann"], "!"),
        ("U.S. ice-cream (3.50)...", ["U.S.", "ice-cream", "(", "3.50", ")", "..."], None),
        ("किताबें पढ़ो।", ["किताबें", "पढ़ो"], "."),
        ("?", ["?"], None),
        (" \t", [], None),
    ],
)
def test_plain_text_is_cut_into_words(text, words, end):
    (record,) = tagged([{"text": text}], lang="en")
    assert (record["words"], record.get("end"), record["lang"]) == (words, end, "eng")
    assert any(word.get("end") for word in record.get("ud", [])) == bool(end)


def test_plain_text_keeps_its_spacing():
    (record,) = tagged([{"text": "Don't, Ann!"}], lang="en")
    glued = [token["form"] for token in record["mwt"] + record["ud"] if "misc" in token]
    assert (glued, record["mwt"][0]["misc"]) == (["Don't", "Ann"], "SpaceAfter=No")


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        (said("la " * 1001), "has 1,001 words, and a tagger takes 1,000"),
        (said("a" * 1001), "a word has 1,001 characters"),
        (said("", words=["a", " "]), "one of `words` is empty"),
        (said("a", marks=[{"word": 1}]), "a mark is on word 1"),
        ({"lang": "eng", "tokens": ["a"]}, "neither `words` nor `text`"),
        ({"words": ["a"]}, "the language is not known; give --lang"),
    ],
)
def test_a_bad_record_is_named_and_costs_no_other(record, problem, capsys):
    before, bad, after = tagged([said("la " * 1000), record | {"file": "f", "line": 7}, said("b")])
    assert problem in bad["error"]
    assert "ud" in before and "ud" in after and not {"ud", "model"} & bad.keys()
    assert capsys.readouterr().err.split(": ", 1)[1] == f"f:7: {bad['error']}\n"


@pytest.mark.parametrize("code", ["de", "deu", "ger", "DE", "German"])
def test_lang_selects_and_counts_the_rest(code, capsys):
    records = tagged([said("ja", "deu"), said("yes", mor="kept"), said("ja", "de")], lang=code)
    assert [record.get("model") for record in records] == ["chain deu", None, "chain deu"]
    assert (records[1]["skip"], records[1]["mor"]) == ("in eng, not deu", "kept")
    assert capsys.readouterr().err.endswith(": skipped 1 utterance: 1 in eng\n")


def test_a_selection_that_leaves_nothing_is_warned_of(capsys):
    tagged([said("oui", "fra")], lang="en")
    assert "nothing was tagged in eng; skipped 1 in fra" in capsys.readouterr().err


def test_mandarin_goes_by_either_code():
    assert tagged([said("好", "cmn")], lang="zh")[0]["model"] == "chain zho"


def test_force_lang_tags_everything():
    (record,) = tagged([said("oui", "fra")], lang="en", force_lang=True)
    assert (record["model"], record["lang"]) == ("chain eng", "fra")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"force_lang": True}, "needs --lang"),
        ({"lang": "zz"}, "'zz' is not a language code"),
        ({"lang": "en", "resegment": True}, "for scripts without spaces"),
    ],
)
def test_bad_usage_is_refused_before_any_record_is_read(options, problem):
    with pytest.raises(UsageError, match=problem):
        TaggingSettings(**options)


def test_a_missing_model_fails_its_language_and_is_named_once(capsys):
    records = tagged([said("a", "tlh"), said("b"), said("c", "tlh")], batch_words=1)
    problem = "no model for tlh"
    assert [record.get("error") for record in records] == [problem, None, problem]
    first, second = capsys.readouterr().err.splitlines()
    assert first.endswith(problem)
    assert second.endswith("2 utterances failed for want of a model")


def test_a_missing_model_for_the_chosen_language_stops_the_run():
    with pytest.raises(MorpipeError, match="cannot download"):
        tagged([said("a", "fin")], lang="fi")


def test_few_models_are_kept_and_those_in_memory_go_first():
    shelf, langs = Shelf(), ["eng", "fra", "deu", "spa"] * 2
    records = tagged([said(f"w{n}", lang) for n, lang in enumerate(langs)], shelf, batch_words=8)
    assert [record["model"] for record in records] == [f"chain {lang}" for lang in langs]
    assert [model.lang for model in shelf.loaded] == ["eng", "fra", "deu", "spa", "eng"]


@pytest.mark.parametrize(("cache", "asked"), [(True, [2, 1, 1]), (False, [2, 1, 1, 1, 1, 2])])
def test_repeats_are_tagged_once(cache, asked):
    shelf = Shelf()
    texts = [("a b", "."), ("a", "."), ("a", "?"), ("a", "."), ("a", "."), ("a b", ".")]
    records = tagged([said(text, end=end) for text, end in texts], shelf, 7, cache=cache)
    assert [len(utterance.words) for utterance in shelf.loaded[0].asked] == asked
    records[3]["ud"][0]["lemma"] = "changed"
    assert records[4]["ud"] == records[1]["ud"] != records[3]["ud"]


def test_the_cache_forgets(monkeypatch):
    monkeypatch.setattr(model_pool, "CACHED_UTTERANCES", 4)
    shelf = Shelf()
    tagged(map(said, "abcdea"), shelf, batch_words=1)
    assert len(shelf.loaded[0].asked) == 6


def test_output_starts_before_input_ends():
    answered = Event()

    def slowly():
        yield said("first")
        yield said("in time" if answered.wait(30) else "too late")

    stream = TaggingStage(Shelf(), TaggingSettings()).stream(slowly())
    assert forms(next(stream)) == ["first", "."]
    answered.set()
    assert next(stream)["words"] == ["in", "time"]


def switching(text, **langs):
    marks = [{"word": text.split().index(word), "langs": to} for word, to in langs.items()]
    return said(text, marks=sorted(marks, key=lambda mark: mark["word"]))


def test_a_switched_word_needs_no_second_model():
    shelf = Shelf()
    (record,) = ud2mor(tagged([switching("my casa", casa=["spa"])], shelf))
    assert [word.get("lang") for word in record["ud"]] == [None, "spa", None]
    assert (record["mor"], len(shelf.loaded)) == ("x|eng L2|xxx .", 1)


def test_switches_go_to_their_own_model_where_there_is_one():
    record = switching("my la casa qapla no", la=["spa"], casa=["spa"], qapla=["tlh"], no=[])
    shelf = Shelf()
    (record,) = ud2mor(tagged([record], shelf, tag_switches=True))
    assert record["mor"] == "x|eng x|spa x|spa L2|xxx L2|xxx ."
    assert shelf.loaded[1].asked == [UtteranceToTag(("la", "casa"))]


def test_a_switch_whose_model_cannot_be_had_fails_rather_than_differs():
    (record,) = tagged([switching("my talo", talo=["fin"])], tag_switches=True)
    assert record["error"] == "cannot download; try again"
    assert not {"ud", "model"} & record.keys()


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "l'o", "b'c'd"]), st.sampled_from([None, "fra", "spa"])),
        min_size=1,
        max_size=7,
    )
)
def test_switches_leave_an_aligned_tree(words):
    marks = [{"word": at, "langs": [lang]} for at, (_, lang) in enumerate(words) if lang]
    (record,) = tagged([said(" ".join(word for word, _ in words), marks=marks)], tag_switches=True)
    assert repaired_tree(record["ud"]) == record["ud"]
    assert [{word["lemma"] for word in group} for group in aligned_groups(record)] == [
        {lang or "eng"} for _, lang in words
    ]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "我们 要吃 饭 , OK 好吗"),
        ({"marks": [{"word": 2, "form": "o"}]}, "我们 要吃饭 , OK 好吗"),
        ({"main": "我 (.) 们 要吃饭 , OK 好 吗 [!] ."}, "我 们要 吃饭 , OK 好 吗"),
    ],
)
def test_resegmenting_never_crosses_marks_or_markup(keys, words):
    text = "我 们 要吃饭 , OK 好 吗"
    chinese, english = tagged([said(text, "zho", text=text, **keys), said(text)], resegment=True)
    assert (chinese["words"], chinese["text"]) == (words.split(), words)
    assert [chinese["words"][mark["word"]] for mark in chinese.get("marks", [])] == [
        "要吃饭" for _ in keys.get("marks", [])
    ]
    assert english["words"] == text.split()


def test_only_a_changed_tag_is_asked_about_again(tmp_path):
    (rules := tmp_path / "rules.tsv").write_text(
        "form\tsplit\tnew_lemma\tnew_tag\n"
        "'s\t\t\tAUX\nwhatcha\twhat cha\t\tPRON PRON\nin\t\tinto\t\nsame\t\t\tX\n"
    )
    shelf, marks = Shelf(), [{"word": 2, "form": "o"}]
    records = [said("in same"), said("she's in moo whatcha", marks=marks)]
    first, second = tagged(records, shelf, fixes=rules)
    again, _ = shelf.loaded[0].asked[2:]
    assert again.words == ("she", "'s", "in", "moo", "what", "cha")
    assert [(cue.upos, cue.whole) for cue in again.cues] == [
        (upos, True) for upos in (None, "AUX", None, None, "PRON", "PRON")
    ]
    assert first["ud"][0]["lemma"] == second["ud"][2]["lemma"] == "into"
    assert [word.get("word") for word in second["ud"]] == [0, 0, 1, 2, 3, 3, None]
    assert [token["form"] for token in second["mwt"]] == ["she's", "whatcha"]
