"""The exported folder, as `transformers` loads it and a model trains on it."""

import pickle
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morpipe
from morpipe import Tokenizer

transformers = pytest.importorskip("transformers")

RELEASED = Path(__file__).parents[1] / "released"
INDIC = [*"ककतसयदव््ाी़ं\u200d\u200c ", "विद्या", "र्थी", "\u095c", "പ", "ണ്", "\u0c4d", "\u0c3c"]
SPECIAL = "<mask>,<2mr>"


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """What `transformers` makes of a tokenizer or a folder, once it has saved and loaded it."""
    home = tmp_path_factory.mktemp("huggingface")

    def load(source, **options):
        folder, again = tmp_path_factory.mktemp("folder"), tmp_path_factory.mktemp("again")
        if isinstance(source, Tokenizer):
            morpipe.export_vocab(source, to="huggingface", output=folder)
        else:
            shutil.copytree(source, folder, dirs_exist_ok=True)
        trust = {"trust_remote_code": not (folder / "tokenizer.json").exists()}
        auto = transformers.AutoTokenizer
        auto.from_pretrained(folder, **trust, **options).save_pretrained(again)
        return auto.from_pretrained(again, **trust)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(home))
        yield load


@pytest.fixture(
    scope="module", params=["bpe", "sutra", "block", "sutra lossless", "block lossless"]
)
def ours(request, corpus, learned):
    kind, *lossless = request.param.split()
    codes = learned[kind]
    return morpipe.learn_vocab(
        corpus, bpe_model=codes, size=420, special=SPECIAL, lossless=bool(lossless)
    )


@pytest.fixture(scope="module")
def theirs(export, ours):
    return export(ours)


def is_native(tokenizer):
    return not hasattr(tokenizer, "morpipe")


def check_ids(theirs, ours, awkward_text):
    indic = st.lists(st.sampled_from(INDIC), max_size=10).map("".join)

    @settings(max_examples=40)
    @given(st.lists(awkward_text | indic, min_size=8, max_size=8))
    def check(texts):
        batch = theirs(texts, split_special_tokens=True)
        assert batch["input_ids"] == ours.encode_batch(texts)
        if ours.settings.lossless:
            padded = theirs.pad(batch)["input_ids"]
            assert theirs.batch_decode(padded, skip_special_tokens=True) == texts

    check()


@pytest.mark.parametrize(
    ("kind", "options", "native"),
    [
        ("bpe", {"size": 300}, True),
        ("bpe", {"size": 330, "lossless": True}, True),
        ("bpe", {"size": 500, "lossless": True}, True),
        ("sutra", {"size": 320}, True),
        ("sutra", {"size": 500}, True),
        ("sutra", {"size": 350, "lossless": True}, True),
        ("bpe", {"size": 400, "lossless": True, "case_markup": True}, False),
        ("bpe", {"size": 400, "special": "a"}, False),
        ("block", {"size": 400}, False),
    ],
)
def test_it_is_fast_and_has_our_ids_and_no_more(
    export, corpus, learned, awkward_text, kind, options, native
):
    ours = morpipe.learn_vocab(corpus, bpe_model=learned[kind], **options)
    theirs = export(ours)
    assert (theirs.is_fast, is_native(theirs), len(theirs)) == (True, native, len(ours))
    check_ids(theirs, ours, awkward_text)


@pytest.mark.parametrize("name", ["tokenizer-1-bpe", "tokenizer-1-sutra"])
def test_a_file_of_version_1_keeps_its_ids(export, awkward_text, name):
    ours = Tokenizer.load(RELEASED / f"{name}.json")
    line, _ = (RELEASED / f"{name}.ids").read_text(encoding="utf-8").splitlines()
    theirs = export(ours)
    assert (is_native(theirs), theirs(line)["input_ids"]) == (True, ours.encode(line))
    check_ids(theirs, ours, awkward_text)


def test_a_folder_with_the_first_adapter_still_loads(export):
    line, ids = (RELEASED / "tokenizer-1.ids").read_text(encoding="utf-8").splitlines()
    theirs = export(RELEASED / "adapter-1")
    assert theirs(line)["input_ids"] == list(map(int, ids.split()))
    assert theirs.decode(theirs(line)["input_ids"]) == line


def test_each_id_lies_in_its_word(theirs):
    words = ["The", "lowest", "(", "किताबें", ")", ",", "विद्य्स्त्रोΩ", "!"]
    text = "The lowest (किताबें), विद्य्स्त्रोΩ!"
    encoded = theirs(text, return_offsets_mapping=True)
    spans = [encoded.word_to_chars(number) for number in sorted(set(encoded.word_ids()))]
    assert [text[start:end] for start, end in spans] == words
    for number, (start, end) in zip(encoded.word_ids(), encoded["offset_mapping"], strict=True):
        assert spans[number].start <= start < end <= spans[number].end
    assert set(theirs(words, is_split_into_words=True).word_ids()) == set(range(len(words)))


def test_special_tokens_are_read_from_trusted_text(theirs, ours):
    tag, mask, end = ours.ids_of(["<2mr>", "<mask>", "</s>"])
    ids = theirs("<2mr>(lower)" + theirs.eos_token)["input_ids"]
    assert ids == [tag, *ours.encode("(lower)"), end]
    assert theirs.decode(ids, skip_special_tokens=True) == "(lower)"
    assert theirs("a</s>", split_special_tokens=True)["input_ids"] == ours.encode("a</s>")
    [the], [rate] = ours.encode("The"), ours.encode("the")
    masked = [mask if it in (the, rate) else it for it in ours.encode("The lower the, lower")]
    assert theirs(f"<mask> lower {theirs.mask_token}, lower")["input_ids"] == masked
    assert theirs.decode(masked) == "<mask> lower <mask>, lower"


def test_a_chat_template(theirs, ours):
    template = "{% for it in messages %}{{ bos_token + it.content + eos_token }}{% endfor %}"
    messages = [{"role": "user", "content": text} for text in ("lower?", "किताब।")]
    ids = theirs.apply_chat_template(messages, chat_template=template, return_dict=False)
    first, second = ours.encode_batch(["lower?", "किताब।"], bos=True, eos=True)
    assert ids == first + second


def test_added_tokens_are_found_and_kept(export, ours, tmp_path):
    theirs = export(ours)
    theirs.add_tokens(["<think>", "COVID"])
    theirs.save_pretrained(tmp_path)
    theirs = pickle.loads(pickle.dumps(export(tmp_path)))
    ids = theirs("lower<think>the COVID, lower")["input_ids"]
    assert [it for it in ids if it >= len(ours)] == [len(ours), len(ours) + 1]
    assert theirs.decode(ids).replace(" ", "") == "lower<think>theCOVID,lower"


def test_a_pair_is_parted_and_an_end_token_can_be_asked_for(export, theirs, ours):
    first, second = ours.encode_batch(["lower?", "The rate"], eos=True)
    pair = theirs("lower?", "The rate")
    assert pair["input_ids"] == first + second[:-1]
    assert pair.sequence_ids()[len(first) - 2 :][:3] == [0, None, 1]
    ending = export(ours, add_eos_token=True)
    assert ending("lower?", "The rate")["input_ids"] == first + second


def test_one_pipeline_leads_from_text_to_a_folder(run, corpus, tmp_path):
    (text := tmp_path / "text").write_text("\n".join(it["text"] for it in corpus), "utf-8")
    codes = run("learn-sutra", "--merges", 40, text)
    file = run("learn-vocab", "--size", 380, "--bpe-model", "-", text, stdin=codes)
    result = run("export-vocab", "--to", "huggingface", "-o", tmp_path / "hf", stdin=file)
    assert "wrote a tokenizer.json of 380 ids; load it" in result.err


@pytest.mark.parametrize("kind", ["sutra", "block"])
class TestTraining:
    """A tiny model takes a few steps on batches from the collators of `transformers`."""

    @pytest.fixture
    def tokenizer(self, export, corpus, learned, kind):
        transformers.set_seed(0)
        return export(
            morpipe.learn_vocab(corpus, bpe_model=learned[kind], size=400, special=SPECIAL)
        )

    @staticmethod
    def losses(model, batch):
        import torch

        optimizer = torch.optim.AdamW(model.parameters(), 0.02)
        for _ in range(12):
            (loss := model(**batch).loss).backward()
            optimizer.step()
            optimizer.zero_grad()
            yield loss.item()

    def check_learning(self, auto_model, family, tokenizer, batch):
        sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
        config = family(vocab_size=len(tokenizer), intermediate_size=16, **sizes)
        first, *_, last = self.losses(auto_model.from_config(config), batch)
        assert last < 0.8 * first

    def test_masked_language_modelling(self, tokenizer, corpus):
        collate = transformers.DataCollatorForLanguageModeling(tokenizer, mlm_probability=0.3)
        batch = collate([tokenizer(it["text"]) for it in corpus[:3]])
        assert tokenizer.mask_token_id in batch["input_ids"]
        model = transformers.AutoModelForMaskedLM
        self.check_learning(model, transformers.BertConfig, tokenizer, batch)

    def test_token_classification(self, tokenizer, corpus):
        def labelled(words):
            encoded = tokenizer(words, is_split_into_words=True)
            return {**encoded, "labels": [int(words[at].isascii()) for at in encoded.word_ids()]}

        collate = transformers.DataCollatorForTokenClassification(tokenizer)
        batch = collate([labelled(it["text"].split()) for it in corpus[:3]])
        model = transformers.AutoModelForTokenClassification
        self.check_learning(model, transformers.BertConfig, tokenizer, batch)

    def test_causal_training_with_an_end_token(self, tokenizer, corpus):
        collate = transformers.DataCollatorForLanguageModeling(tokenizer, mlm=False)
        batch = collate([tokenizer(it["text"] + tokenizer.eos_token) for it in corpus[:3]])
        assert (batch["labels"] == tokenizer.eos_token_id).sum() == 3
        model = transformers.AutoModelForCausalLM
        self.check_learning(model, transformers.LlamaConfig, tokenizer, batch)
