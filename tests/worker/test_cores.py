import os

import pytest

from crowdgauge.cores import usable_cores


@pytest.mark.parametrize(
    ("group", "quotas", "cores"),
    [
        ("/", {}, 64),
        ("/", {".": "max 100000"}, 64),
        ("/", {".": "150000 100000"}, 2),
        ("/a.slice/b.service", {"a.slice": "50000 100000", "a.slice/b.service": "max 100000"}, 1),
    ],
)
def test_cpu_quota_limits_the_cores(group, quotas, cores, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 64)
    files = {f"sys/fs/cgroup/{name}/cpu.max": text for name, text in quotas.items()}
    for name, text in (files | {"proc/self/cgroup": f"0::{group}"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_cores(tmp_path) == cores
