import platform
import sys
import tomllib
from pathlib import Path

from morpipe.stream.packages import missing_package


def test_an_intel_mac_is_not_sent_to_install_torch(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    assert "not made for Intel Macs" in str(missing_package(ModuleNotFoundError(name="stanza")))
    assert "pip install matplotlib" in str(missing_package(ModuleNotFoundError(name="matplotlib")))


def test_a_package_that_all_installs_have_is_not_excused():
    assert missing_package(ModuleNotFoundError(name="numpy")) is None


def test_the_light_install_is_the_full_one_less_what_has_a_message():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    full, light = (
        set(project["project"]["dependencies"]),
        set(project["dependency-groups"]["light"]),
    )
    assert light < full
    left_out = {line.partition(">")[0] for line in full - light}
    assert left_out == {"fonttools", "huggingface-hub", "matplotlib", "stanza", "torch"}
