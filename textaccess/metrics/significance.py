"""A seeded paired bootstrap (Koehn 2004) over counts that add up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.float64]


@dataclass(frozen=True)
class PairedTest:
    """`low` and `high` bound the 95% interval of the difference. `p_value` is two-sided."""

    baseline: float
    difference: float
    low: float
    high: float
    p_value: float


def paired_bootstrap(
    system: Counts, baseline: Counts, score: Callable[[Counts], float], samples: int, seed: int
) -> PairedTest:
    """Resample the rows of both systems together. `score` takes the sum of some rows."""
    rng = np.random.default_rng(seed)
    rows = len(system)
    differences = np.empty(samples)
    for sample in range(samples):
        weights = np.bincount(rng.integers(rows, size=rows), minlength=rows)
        differences[sample] = score(np.tensordot(weights, system, 1)) - score(np.tensordot(weights, baseline, 1))
    baseline_score = score(baseline.sum(axis=0))
    observed = score(system.sum(axis=0)) - baseline_score
    # Centred, the resampled differences show what chance alone gives.
    as_large = int(np.sum(np.abs(differences - differences.mean()) >= abs(observed)))
    low, high = np.percentile(differences, [2.5, 97.5])
    return PairedTest(baseline_score, observed, float(low), float(high), (as_large + 1) / (samples + 1))
