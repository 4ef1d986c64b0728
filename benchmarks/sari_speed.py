"""CPU time of `ta eval-sari` on ASSET test beside the `sacrebleu` command's, each as a whole process.

Give a system's output. The default is the sources themselves.
"""

import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

from measuring import TA, Report

from textaccess.corpora.catalog import find_corpus

RUNS = 7


def cpu_seconds(*command: object) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return used() - before


def main(output: str | None) -> None:
    folder = find_corpus("asset").fetch()
    scored = output or folder / "asset.test.orig"
    ours = (TA, "eval-sari", "-t", "asset_test", scored)
    theirs = (Path(TA).with_name("sacrebleu"), *sorted(folder.glob("asset.test.simp.*")), "-i", scored)
    # In turns, so that a change in the machine's load falls on both.
    runs = [(cpu_seconds(*ours), cpu_seconds(*theirs)) for _ in range(RUNS)]
    own, baseline = map(median, zip(*runs, strict=True))
    with Report() as report:
        report.figure("eval-sari: CPU seconds", own)
        report.figure("sacrebleu: CPU seconds", baseline)
        report.figure("eval-sari over sacrebleu", own / baseline, at_most=1)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
