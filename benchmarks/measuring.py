"""Running `ta` as a user would, and printing figures beside what they must reach."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TA = str(Path(sys.executable).with_name("ta"))
ROOT = Path(__file__).parent.parent


@dataclass
class Cost:
    seconds: float
    megabytes: float


def ta(*args: object, stdin: str = "") -> str:
    return subprocess.run(
        [TA, *map(str, args)], input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def ta_json(*args: object, stdin: str = "") -> Any:
    return json.loads(ta(*args, "--json", stdin=stdin))


def cost_of(*args: object, stdin: str = "") -> Cost:
    """Wall time and peak memory of a whole `ta` process. Call it before this process has grown."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as given:
        given.write(stdin.encode())
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen([TA, *map(str, args)], stdout=output, stdin=given)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"ta {args[0]} failed")
    return Cost(time.perf_counter() - start, megabytes(usage))


def megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


class Report:
    """Exits with status 1 at the end if a figure is short."""

    def __init__(self) -> None:
        self._short = False

    def figure(self, name: str, value: float, at_least: float | None = None, at_most: float | None = None) -> None:
        is_short = (at_least is not None and value < at_least) or (at_most is not None and value > at_most)
        bounds = {"at least": at_least, "at most": at_most}
        bound = ", ".join(f"{words} {limit:g}" for words, limit in bounds.items() if limit is not None)
        print(f"{name:<62}{value:>10.2f}  {bound}{'  SHORT' * is_short}".rstrip(), flush=True)
        self._short |= is_short

    def __enter__(self) -> "Report":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._short and error is None:
            sys.exit(1)
