"""Speed of `ta simplify --edit`, and memory at ten times the input. speed.py runs the comparison with transformers."""

import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import Cost, Report, cost_of

from textaccess.corpora.testsets import load_test_set

MEMORY_SENTENCES = 1000


def _cost(sentences: list[str], *flags: object) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "sources.txt")
        file.write_text("\n".join(sentences) + "\n", "utf-8")
        return cost_of("simplify", "--device", "cpu", *flags, file)


def against_generate(report: Report) -> None:
    sentences = load_test_set("asset_valid").sources
    cost = _cost(sentences)
    report.figure("simplify: sentences a second", len(sentences) / cost.seconds)
    report.figure("simplify: peak MB", cost.megabytes, at_most=600)
    for weights, target in (("same", 6), ("full", 12)):
        printed = subprocess.check_output([sys.executable, Path(__file__).with_name("generate_baseline.py"), weights])
        rate, megabytes, alike = map(float, printed.split())
        name = f"transformers.generate, {weights} weights"
        report.figure(f"{name}: sentences a second", rate)
        report.figure(f"{name}: peak MB", megabytes)
        if weights == "same":
            report.figure(f"{name}: % of outputs equal to our engine's", 100 * alike)
        report.figure(f"{name}: ours is times as fast", len(sentences) / cost.seconds / rate, at_least=target)


def edits(report: Report) -> None:
    sentences = load_test_set("asset_test").sources
    default = _cost(sentences).seconds
    for edit in ("split", "delete", "paraphrase", "auto"):
        share = default / _cost(sentences, "--edit", edit).seconds
        report.figure(f"--edit {edit}: share of the default's speed", share, at_least=0.2)


def memory(report: Report) -> None:
    sentences = load_test_set("asset_valid").sources[:MEMORY_SENTENCES]
    for times in (1, 10):
        # No sentence comes twice, since a repeated one is not decoded again.
        distinct = [f"{each[:-1]} in {1900 + year}." for year in range(times) for each in sentences]
        report.figure(f"simplify: peak MB at {len(distinct):,} sentences", _cost(distinct).megabytes, at_most=600)


if __name__ == "__main__":
    with Report() as report:
        for part in (edits, memory):
            part(report)
