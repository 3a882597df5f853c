import gc
import sys

from morpipe.stream.garbage_collector import collector_paused
from morpipe.stream.messages import fail, inform, progress, speaking_as, warn


def test_a_message_is_one_line_whatever_it_quotes(capsys):
    with speaking_as("ud2mor"):
        record = fail({"file": "a\nb.cha", "line": 3}, "bad \x1b[2J word")
    assert capsys.readouterr().err == "ud2mor: a\\nb.cha:3: bad \\x1b[2J word\n"
    assert record["error"] == "bad \x1b[2J word"


def test_a_library_logs_its_messages(caplog):
    caplog.set_level("INFO")
    warn("100% wrong", "f.cha:3")
    inform("2 files done")
    assert caplog.record_tuples == [
        ("morpipe", 30, "f.cha:3: 100% wrong"),
        ("morpipe", 20, "2 files done"),
    ]


def test_progress_is_for_a_commands_terminal_only(monkeypatch):
    items = [1, 2]
    with speaking_as("ud2mor"):
        assert progress(items, "files") is items
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        bar = progress(items, "files")
    assert (bar.unit, list(bar)) == (" files", items)
    assert progress(items, "files") is items


def test_only_a_command_pauses_the_collector():
    with collector_paused():
        assert gc.isenabled()
    with speaking_as("ud2mor"), collector_paused():
        assert not gc.isenabled()
    assert gc.isenabled()
