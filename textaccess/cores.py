"""How many cores this process may really use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

_MEMBERSHIPS = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")


def available_cores() -> int:
    """The cores that the process may run on, or fewer if a container or a service limits its CPU time."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *filter(None, map(_quota, _own_groups()))])


def _own_groups() -> Iterator[Path]:
    """The folders of the process's control groups, and of all above them, whose limits hold too.

    A container may see its group's full name, but have that group mounted as the top.
    """
    try:
        memberships = os.fsdecode(_MEMBERSHIPS.read_bytes()).splitlines()
    except OSError:
        memberships = []
    for membership in memberships:
        controllers, _, group = membership.partition(":")[2].partition(":")
        if not controllers or "cpu" in controllers.split(","):
            top = _CGROUPS / "cpu" if controllers else _CGROUPS  # version 2 names no controllers
            own = Path(group.lstrip("/"))
            yield from (top / each for each in (own, *own.parents))


def _quota(group: Path) -> int | None:
    """The group's limit, rounded up to whole cores. Version 2 writes none as `max`, and version 1 as -1."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        try:
            quota, period = (int(word) for name in names for word in (group / name).read_text().split())
        except (OSError, ValueError):
            continue
        if quota > 0 and period > 0:
            return math.ceil(quota / period)
    return None
