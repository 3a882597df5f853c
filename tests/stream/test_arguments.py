from pathlib import Path

from morpipe.stream.arguments import name_list, path_list, string_list


def test_one_path_does_as_well_as_several():
    assert path_list("a", Path("b"), ["c", Path("d")], iter(["e"]), None) == list("abcde")


def test_only_names_are_cut_at_commas():
    assert name_list("CHI, MOT") == name_list(["CHI", "MOT,"]) == ["CHI", "MOT"]
    assert string_list("a{1,2}") == string_list(["a{1,2}"]) == ["a{1,2}"]
    assert name_list(None) == string_list(None) == []
