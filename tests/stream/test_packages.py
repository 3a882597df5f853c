import platform
import sys

from morpipe.stream.packages import missing_package


def test_an_intel_mac_is_not_sent_to_install_torch(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    assert "not made for Intel Macs" in str(missing_package(ModuleNotFoundError(name="stanza")))
    assert "pip install matplotlib" in str(missing_package(ModuleNotFoundError(name="matplotlib")))


def test_a_package_that_all_installs_have_is_not_excused():
    assert missing_package(ModuleNotFoundError(name="numpy")) is None
