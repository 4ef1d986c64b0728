"""How many cores this process may really use."""

import math
import os
from pathlib import Path

_CGROUP_LIMIT = Path("/sys/fs/cgroup/cpu.max")


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, _CGROUP_LIMIT.read_text().split())
    except (OSError, ValueError):  # no container, or "max"
        return cores
    return max(1, min(cores, math.ceil(quota / period)))
