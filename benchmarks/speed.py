"""Each job beside its baseline, in one run: ratios and peak memory. Needs `[train]`, and an idle machine."""

import subprocess
import sys
import time
from statistics import median

from disentangle_speed import against_s4dd
from measuring import TA, Report, cost_of
from simplify_speed import against_generate

from textaccess.corpora.catalog import find_corpus

RUNS = 15
SENTENCES = {
    "first try passes": "The committee attempted to ascertain the cause of the fire.\n",
    "with a retry": "Experts say China's air pollution exacts a tremendous toll on human health.\n",
}


def seconds(command: tuple[object, ...], stdin: str) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), input=stdin.encode(), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare(report: Report, name: str, ours: tuple, baseline: tuple, at_most: float, stdin: str = "") -> None:
    """Whole processes, in turns, so that a change in the machine's load falls on both."""
    runs = [(seconds((TA, *ours), stdin), seconds(baseline, "")) for _ in range(RUNS)]
    own, theirs = map(median, zip(*runs, strict=True))
    report.figure(f"{name}: ms", 1000 * own)
    report.figure(f"{name}: the baseline's ms", 1000 * theirs)
    report.figure(f"{name}: times as long", own / theirs, at_most=at_most)
    report.figure(f"{name}: peak MB", cost_of(*ours, stdin=stdin).megabytes)


def short_runs(report: Report) -> None:
    python = (sys.executable, "-c", "pass")
    compare(report, "--help", ("--help",), python, 10)
    compare(report, "strip-mentions, one line", ("strip-mentions",), python, 10, "[10:00] <ana> bo: hello\n")
    for name, sentence in SENTENCES.items():
        compare(report, f"simplify, one sentence, {name}", ("simplify",), python, 40, sentence)
    asset = find_corpus("asset").fetch()
    sacrebleu = (
        TA.removesuffix("ta") + "sacrebleu",
        *sorted(asset.glob("asset.test.simp.*")),
        "-i",
        asset / "asset.test.orig",
    )
    compare(report, "eval-sari", ("eval-sari", "-t", "asset_test", asset / "asset.test.orig"), sacrebleu, 1)


if __name__ == "__main__":
    parts = {"short": short_runs, "simplify": against_generate, "disentangle": against_s4dd}
    with Report() as report:
        for name in sys.argv[1:] or parts:
            parts[name](report)
