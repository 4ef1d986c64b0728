"""`ta eval-threads`"""

from dataclasses import asdict
from typing import Any

import click

from textaccess.chat.annotations import paired_with, read_threadings
from textaccess.chat.properties import PROPERTIES
from textaccess.errors import DataError, UsageError
from textaccess.io.sources import STDIN
from textaccess.metrics.links import GOLD_VIEWS
from textaccess.metrics.threads import compare_logs, in_view, score_logs
from textaccess.plots.correctness import draw_breakdowns

from . import options
from .breakdowns import Breakdown, print_breakdowns
from .chat_input import reading_options
from .reports import apply_gates, describe_test, plot_option, print_json, print_table, warn_if_waiting

HEADINGS = {
    "link_p": "Link-P", "link_r": "Link-R", "link_f1": "Link-F1", "vi": "VI", "ari": "ARI", "one_to_one": "1-1",
    "nmi": "NMI", "ami": "AMI", "exact_p": "Ex-P", "exact_r": "Ex-R", "exact_f1": "Ex-F1", "tc": "TC",
}  # fmt: skip


@click.command("eval-threads", cls=options.GreedyCommand)
@options.files
@click.option("--gold", metavar="FILE...", multiple=True, required=True, help="Gold links, clusters or records.")
@click.option(
    "--gold-view", type=click.Choice(GOLD_VIEWS), default="full", show_default=True, help="Which gold links count."
)
@click.option("--fail-under", metavar="METRIC=N", multiple=True, help="Exit with status 1 if METRIC is below N.")
@click.option(
    "--by",
    type=click.Choice(list(PROPERTIES)),
    multiple=True,
    help="Break Thread Correctness down along this property; may be repeated.",
)
@click.option("--logs", metavar="FILE...", multiple=True, help="The chat logs, for --by.  [default: the records' own]")
@plot_option
@options.bootstrap
@options.as_json
@reading_options
def command(
    files: tuple[str, ...],
    gold: tuple[str, ...],
    gold_view: str,
    fail_under: tuple[str, ...],
    by: tuple[str, ...],
    logs: tuple[str, ...],
    plot: str | None,
    baseline: str | None,
    samples: int,
    seed: int,
    as_json: bool,
    **reading: Any,
) -> None:
    """Score predicted records, links or clusters against gold ones.

    Logs are paired by name. Only the lines that the gold annotates count. With --by, files or folders
    that predict the same logs are separate systems, and are compared.
    """
    minimums = dict(_parse_gate(gate) for listed in fail_under for gate in listed.split(","))
    if (plot or logs) and not by:
        raise UsageError(f"{'--plot' if plot else '--logs'} belongs to a breakdown; add --by, such as --by distance")
    wanted = read_threadings(gold)
    warn_if_waiting(files, "--gold")
    breakdown = Breakdown(by, logs, reading)
    given = breakdown.read_systems(files or [STDIN]) if by else {"": read_threadings(files or [STDIN])}
    systems = {name: paired_with(predicted, wanted) for name, predicted in given.items()}
    if baseline and len(systems) > 1:
        raise UsageError("--baseline tests one system, but the files hold several; give one")

    reports = {name: asdict(score_logs(predicted, wanted, gold_view)) for name, predicted in systems.items()}
    if unscored := [name for name in minimums for report in reports.values() if report[name] is None]:
        raise DataError(f"{unscored[0]} needs links on both sides, but one side has only clusters")
    (report, *_), (predicted, *_) = reports.values(), systems.values()
    tests = {}
    if baseline:
        tests = compare_logs(
            (predicted, paired_with(read_threadings([baseline]), wanted)), wanted, gold_view, samples, seed
        )
        report["signature"] = f"bs:{samples}|seed:{seed}|{report['signature']}"
        report["paired_test"] = {name: asdict(test) for name, test in tests.items()}

    breakdowns = breakdown.measure(systems, in_view(wanted, gold_view), gold) if by else {}
    for name, parts in breakdowns.items():
        for system, own in reports.items():
            own.setdefault("by", {})[name] = list(map(asdict, parts[system]))

    if as_json:
        print_json(report if len(reports) == 1 else {"systems": reports, "signature": report["signature"]})
    else:
        _print_scores(reports)
        for name, test in tests.items():
            print(describe_test(HEADINGS[name], test))
        print_breakdowns(breakdowns)
        print(report["signature"])
    if plot:
        draw_breakdowns(plot, breakdowns)
    apply_gates({name: min(each[name] for each in reports.values()) for name in minimums}, minimums)


def _print_scores(reports: dict[str, dict[str, Any]]) -> None:
    rows = [["system", *HEADINGS.values()]]
    rows += [[system, *(report[name] for name in HEADINGS)] for system, report in reports.items()]
    print_table(rows if len(reports) > 1 else [row[1:] for row in rows])


def _parse_gate(gate: str) -> tuple[str, float]:
    name, _, number = gate.partition("=")
    name = name.strip().lower().replace("-", "_")
    try:
        if name in HEADINGS:
            return name, float(number)
    except ValueError:
        pass
    raise UsageError(f"--fail-under takes METRIC=N, not {gate!r}; the metrics are {', '.join(HEADINGS)}")
