import pytest

from morpipe.languages.english.tagging.replacements import meant_reading
from morpipe.languages.lexicon import bundled_lexicon


@pytest.mark.parametrize(
    ("speech", "chunk"),
    [
        ("a gopher bited [: bit] [*] his nose", "verb|bite-Fin-Ind-Past"),
        ("a gopher bite [: bit] [*] his nose", "verb|bite-Fin-Ind-Past"),
        ("I putted [: put] it there", "verb|put-Fin-Ind-Past"),
        ("I didn't putted [: put] it there", "verb|put-Inf"),
        ("that dog seed [: saw]", "verb|see-Fin-Ind-Past"),
        ("gimme the sheeps [: sheep]", "noun|sheep-Plur"),
        ("a gopher bited [: bit$n]", "noun|bit"),
    ],
)
def test_what_was_said_helps_to_tag_what_was_meant(run, speech, chunk):
    transcript = f"@Begin\n@Languages:\teng\n*CHI:\t{speech} .\n@End\n"
    tagged = run("fast-tag", stdin=run("chat-extract", stdin=transcript))
    assert f" {chunk}" in run("ud2mor", stdin=tagged).records[0]["mor"]


@pytest.mark.parametrize("pair", ["tire tired", "puts put", "fishes fish", "be was", "dat that"])
def test_other_replacements_tell_nothing(pair):
    assert meant_reading(bundled_lexicon("eng"), *pair.split()) is None
