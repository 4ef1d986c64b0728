"""How the scoring commands print and gate."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from textaccess.metrics.significance import PairedTest

from .output import warn

GATE_FAILED = 1


def print_json(report: Mapping[str, Any]) -> None:
    print(json.dumps(_rounded(report), ensure_ascii=False))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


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


def _rounded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _rounded(inner) for name, inner in value.items()}
    return round(value, 4) if isinstance(value, float) else value
