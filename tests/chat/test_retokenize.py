import pytest


@pytest.fixture
def retokenized(run, save, chat, tagged):
    def retokenized(main, *tiers, **changes):
        save(chat(f"*CHI:\t{main}", *tiers))
        [record] = tagged("f.cha")
        result = run("chat-inject", "f.cha", "--retokenize", stdin=[record | changes])
        new, _, below = result.out.partition("*CHI:\t")[2].partition("\n%mor:\t")
        return new, below.partition("\n")[0], result.err

    return retokenized


@pytest.mark.parametrize(
    ("before", "after", "mor"),
    [
        ("it's (.) ok . \x151_2\x15", "it 's (.) ok . \x151_2\x15", "x|it x|'s x|ok ."),
        ("it's [/]\n\tit's.", "it's [/]\n\tit 's.", "x|it x|'s ."),
        ("it's [!] .", "<it 's> [!] .", "x|it x|'s ."),
        ("<so it's> [?] .", "<so it 's> [?] .", "x|so x|it x|'s ."),
        ("its [: it's] [*] .", "its [: it 's] [*] .", "x|it x|'s ."),
        ("°(th)a:t's° .", "°(th)a:t 's° .", "x|that x|'s ."),
        ("it('s) .", "it('s) .", "x|it~x|'s ."),
        ("it's@q .", "it's@q .", "x|it~x|'s ."),
        ("twins' .", "twins' .", "x|twins~x|' ."),
    ],
)
def test_words_are_cut_where_their_markup_allows(retokenized, before, after, mor):
    assert retokenized(before) == (after, mor, "")
    assert retokenized(after) == (after, mor, "")


def pieces(*forms):
    return [{"id": n, "form": form, "word": 0} for n, form in enumerate(forms, 1)]


def test_pieces_need_not_spell_the_word_but_must_be_words(retokenized):
    assert retokenized("d'l .", ud=pieces("de", "el"))[0] == "de el ."
    assert retokenized("d'l .", ud=pieces("de", "<unk>"))[0] == "d'l ."
    assert retokenized("d'l .", ud=pieces("de", "0el"))[0] == "d'l ."


def test_stale_tiers_are_named(retokenized):
    _, _, said = retokenized("it's .", "%wor:\tit's .", "%com:\tfine")
    assert said == "chat-inject: f.cha: %wor no longer fits the retokenized words of 1 utterance\n"


RESEGMENTED = {"words": ["我", "喜欢", "猫"], "mor": "x|我 x|喜欢 x|猫 .", "ud": []}


def test_resegmented_words_are_written(retokenized):
    assert retokenized("我喜 欢 猫 .", **RESEGMENTED) == ("我 喜欢 猫 .", RESEGMENTED["mor"], "")


def test_words_are_not_joined_across_markup(retokenized):
    assert "across markup" in retokenized("我喜 (.) 欢 猫 .", **RESEGMENTED)[2]
    assert "not those of the main tier" in retokenized("你 好 .", **RESEGMENTED)[2]
