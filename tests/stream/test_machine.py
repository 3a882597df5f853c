import os

import pytest

from morpipe.stream import machine


@pytest.mark.parametrize(("cpu", "cores"), [("max 100000", 8), ("150000 100000", 2), (None, 8)])
def test_a_containers_limits_count(tmp_path, monkeypatch, cpu, cores):
    monkeypatch.setattr(machine, "_CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert machine.free_memory() > 1000
    (tmp_path / "memory.max").write_text("1000\n")
    if cpu:
        (tmp_path / "cpu.max").write_text(cpu)
    assert (machine.usable_cores(), machine.free_memory()) == (cores, 1000)
