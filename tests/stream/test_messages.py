import sys

from morpipe.stream.messages import fail, progress, speak_as


def test_a_message_is_one_line_whatever_it_quotes(capsys):
    speak_as("ud2mor")
    record = fail({"file": "a\nb.cha", "line": 3}, "bad \x1b[2J word")
    assert capsys.readouterr().err == "ud2mor: a\\nb.cha:3: bad \\x1b[2J word\n"
    assert record["error"] == "bad \x1b[2J word"


def test_progress_is_for_terminals_only(monkeypatch):
    items = [1, 2]
    assert progress(items, "files") is items
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    bar = progress(items, "files")
    assert (bar.unit, list(bar)) == (" files", items)
