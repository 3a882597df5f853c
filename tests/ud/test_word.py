from morpipe.ud.word import word_cache


def test_a_word_is_worked_out_once_but_long_ones_do_not_pile_up():
    asked = []
    note = word_cache(asked.append)
    long, longer = "a" * 1000, "a" * 1001
    for word in ("a", "b", "a", long, long, longer, long):
        note(word)
    assert asked == ["a", "b", long, longer, long]
