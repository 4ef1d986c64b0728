"""Thread counts follow the cores that the process may use, on copies of the files that Linux shows."""

import os
import subprocess
import sys

import pytest

from textaccess import cores

V1 = "5:cpuset:/\n4:cpu,cpuacct:{}\n3:memory:/other\n0::/\n"


def v1_limit(folder, quota):
    return {f"cpu/{folder}/cpu.cfs_quota_us": quota, f"cpu/{folder}/cpu.cfs_period_us": 100000}


MACHINES = {
    "no control groups": (None, {}, 16),
    "v2, no limit": ("0::/\n", {"cpu.max": "max 100000"}, 16),
    "v2, a container": ("0::/\n", {"cpu.max": "200000 100000"}, 2),
    "v2, part of a core": ("0::/\n", {"cpu.max": "10000 100000"}, 1),
    "v2, rounded up": ("0::/\n", {"cpu.max": "125000 50000"}, 3),
    "v2, more than there are": ("0::/\n", {"cpu.max": "6400000 100000"}, 16),
    "v2, a service": ("0::/system/a:b.service\n", {"system/a:b.service/cpu.max": "400000 100000"}, 4),
    "v2, a tighter parent": ("0::/pod/box\n", {"pod/cpu.max": "300000 100000", "pod/box/cpu.max": "800000 100000"}, 3),
    "v2, a neighbour's limit": ("0::/ours\n", {"theirs/cpu.max": "100000 100000"}, 16),
    "v2, unreadable": ("0::/\nnonsense\n", {"cpu.max": ""}, 16),
    "v1, no limit": (V1.format("/"), v1_limit(".", -1), 16),
    "v1, a container mounted as the top": (V1.format("/docker/3f2a"), v1_limit(".", 250000), 3),
    "v1, a job": (V1.format("/jobs/7"), v1_limit(".", -1) | v1_limit("jobs/7", 500000), 5),
    "v1, another controller's group": (V1.format("/"), v1_limit("other", 100000), 16),
}


@pytest.mark.parametrize(("memberships", "files", "expected"), MACHINES.values(), ids=MACHINES)
def test_limits_on_sixteen_cores(memberships, files, expected, tmp_path, monkeypatch):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    if memberships:
        (tmp_path / "memberships").write_text(memberships)
    monkeypatch.setattr(cores, "_MEMBERSHIPS", tmp_path / "memberships")
    monkeypatch.setattr(cores, "_CGROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)), raising=False)
    assert cores.available_cores() == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs sched_setaffinity")
def test_a_pinned_process_has_one_core():
    script = "import os, textaccess.cores as c; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    assert subprocess.check_output([sys.executable, "-c", script + "print(c.available_cores())"]) == b"1\n"
