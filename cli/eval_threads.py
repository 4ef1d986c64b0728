"""`ta eval-threads`"""

from dataclasses import asdict

import click

from textaccess.chat.annotations import paired_with, read_threadings
from textaccess.errors import DataError, UsageError
from textaccess.io.sources import STDIN
from textaccess.metrics.links import GOLD_VIEWS
from textaccess.metrics.threads import compare_logs, score_logs

from . import options
from .reports import apply_gates, describe_test, print_json, print_table

HEADINGS = {
    "link_p": "Link-P", "link_r": "Link-R", "link_f1": "Link-F1", "vi": "VI", "ari": "ARI", "one_to_one": "1-1",
    "nmi": "NMI", "ami": "AMI", "exact_p": "Ex-P", "exact_r": "Ex-R", "exact_f1": "Ex-F1", "tc": "TC",
}  # fmt: skip


@click.command("eval-threads", cls=options.GreedyCommand)
@options.files
@click.option("--gold", metavar="FILE...", multiple=True, required=True, help="Gold links, clusters or records.")
@click.option("--gold-view", type=click.Choice(GOLD_VIEWS), default="full", show_default=True)
@click.option("--fail-under", metavar="METRIC=N", multiple=True, help="Exit with status 1 if METRIC is below N.")
@options.bootstrap
@options.as_json
def command(
    files: tuple[str, ...],
    gold: tuple[str, ...],
    gold_view: str,
    fail_under: tuple[str, ...],
    baseline: str | None,
    samples: int,
    seed: int,
    as_json: bool,
) -> None:
    """Score predicted records, links or clusters against gold ones.

    Logs are paired by name. Only the lines that the gold annotates count.
    """
    minimums = dict(_parse_gate(gate) for listed in fail_under for gate in listed.split(","))
    wanted = read_threadings(gold)
    predicted = paired_with(read_threadings(files or [STDIN]), wanted)
    report = asdict(score_logs(predicted, wanted, gold_view))
    if unscored := [name for name in minimums if report[name] is None]:
        raise DataError(f"{unscored[0]} needs links on both sides, but one side has only clusters")
    tests = {}
    if baseline:
        tests = compare_logs(
            (predicted, paired_with(read_threadings([baseline]), wanted)), wanted, gold_view, samples, seed
        )
        report["signature"] = f"bs:{samples}|seed:{seed}|{report['signature']}"
        report["paired_test"] = {name: asdict(test) for name, test in tests.items()}

    if as_json:
        print_json(report)
    else:
        print_table([list(HEADINGS.values()), ["-" if report[name] is None else report[name] for name in HEADINGS]])
        for name, test in tests.items():
            print(describe_test(HEADINGS[name], test))
        print(report["signature"])
    apply_gates(report, minimums)


def _parse_gate(gate: str) -> tuple[str, float]:
    name, _, number = gate.partition("=")
    name = name.strip().lower().replace("-", "_")
    try:
        if name in HEADINGS:
            return name, float(number)
    except ValueError:
        pass
    raise UsageError(f"--fail-under takes METRIC=N, not {gate!r}; the metrics are {', '.join(HEADINGS)}")
