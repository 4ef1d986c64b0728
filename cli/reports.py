"""How the scoring commands print and gate."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import click

from textaccess.metrics.significance import PairedTest
from textaccess.plots.figure import check_plot_file

from .output import warn

GATE_FAILED = 1


def _checked_plot(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        check_plot_file(path)
    return path


plot_option = click.option(
    "--plot", metavar="FILE", callback=_checked_plot, help="Also draw a .png, .svg or .pdf. Needs the [plot] extra."
)


def print_json(report: Mapping[str, Any]) -> None:
    print(json.dumps(_rounded(report), ensure_ascii=False))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [list(map(_shown, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def print_listing(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], as_json: bool) -> None:
    """Each row as a line of JSON, or these columns as a table."""
    if as_json:
        for row in rows:
            print_json(row)
    else:
        print_table([columns, *([row[column] for column in columns] for row in rows)])


def warn_if_waiting(files: Sequence[str], flag: str) -> None:
    """A file named after `flag` is taken as one of its values, and the command would then wait in silence."""
    if not files and sys.stdin and sys.stdin.isatty():
        warn(f"reading standard input; to score a file, name it before {flag}")


def describe_test(metric: str, test: PairedTest) -> str:
    return (
        f"{metric} against the baseline's {test.baseline:.2f}: {test.difference:+.2f} "
        f"(95% interval {test.low:+.2f} to {test.high:+.2f}, p = {test.p_value:.4f})"
    )


def apply_gates(scores: Mapping[str, Any], minimums: Mapping[str, float]) -> None:
    """A score that prints as its minimum passes. Written so that a minimum of NaN fails."""
    failed = [name for name, minimum in minimums.items() if not max(scores[name], round(scores[name], 2)) >= minimum]
    for name in failed:
        warn(f"{name} is {scores[name]:.2f}, under the required {minimums[name]:g}")
    if failed:
        sys.exit(GATE_FAILED)


def _shown(cell: object) -> str:
    return "-" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else str(cell)


def _rounded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _rounded(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return round(value, 4) if isinstance(value, float) else value
