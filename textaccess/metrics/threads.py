"""Every score of a disentanglement, as `ta eval-threads` reports them."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from textaccess.errors import DataError, UsageError, first_few
from textaccess.metrics.links import GOLD_VIEWS, WINDOW, Threading, window_view
from textaccess.metrics.partitions import Overlaps
from textaccess.metrics.signature import signature
from textaccess.metrics.significance import Counts, PairedTest, paired_bootstrap

Logs = Mapping[str, Threading]

# The scores that come from counts which add up over logs, and can therefore be resampled.
RESAMPLED = ("link_f1", "vi", "one_to_one", "exact_f1", "tc")


@dataclass(frozen=True)
class ThreadScores:
    """docs/scoring.md defines the fields. The link scores are None where either side has only clusters."""

    link_p: float | None
    link_r: float | None
    link_f1: float | None
    vi: float
    ari: float
    one_to_one: float
    nmi: float
    ami: float
    exact_p: float
    exact_r: float
    exact_f1: float
    tc: float
    gold_threads: int
    lines: int
    gold_view: str
    signature: str


def score_logs(predicted: Logs, gold: Logs, view: str = "full") -> ThreadScores:
    """Score logs that are already paired by name, pooled."""
    gold, predicted = in_view(gold, view), annotated_only(predicted, gold)
    totals = count_logs(predicted, gold).sum(axis=0)
    scores: dict = reduce_counts(totals)
    if any(logs[name].parents is None for logs in (predicted, gold) for name in gold):
        scores |= dict.fromkeys(("link_p", "link_r", "link_f1"))
    pooled = Overlaps(
        *(
            [(name, logs[name].threads[line]) for name in gold for line in gold[name].threads]
            for logs in (gold, predicted)
        )
    )
    nmi, ami = pooled.mutual_information()
    return ThreadScores(
        **scores,
        ari=100 * pooled.adjusted_rand(),
        nmi=100 * nmi,
        ami=100 * ami,
        gold_threads=pooled.exact_matches()[2],
        lines=pooled.lines,
        gold_view=view,
        signature=signature(view=view, logs=len(gold), lines=pooled.lines, window=WINDOW),
    )


def compare_logs(systems: tuple[Logs, Logs], gold: Logs, view: str, samples: int, seed: int) -> dict[str, PairedTest]:
    """Test the first system against the second. Whole logs are resampled, since threads span their lines."""
    if len(gold) < 2:
        raise DataError("a paired test resamples whole logs, so it needs gold for at least two")
    system, baseline = (count_logs(annotated_only(each, gold), in_view(gold, view)) for each in systems)
    has_links = all(logs[name].parents is not None for logs in (*systems, gold) for name in gold)

    def test(name: str) -> PairedTest:
        return paired_bootstrap(system, baseline, lambda counts: reduce_counts(counts)[name], samples, seed)

    return {name: test(name) for name in RESAMPLED if has_links or name != "link_f1"}


def in_view(gold: Logs, view: str) -> Logs:
    if view not in GOLD_VIEWS:
        raise UsageError(f"there is no gold view {view!r}; choose from {', '.join(GOLD_VIEWS)}")
    if view == "full":
        return gold
    if any(log.parents is None for log in gold.values()):
        raise DataError("the window view is made from links, but the gold has only clusters; use --gold-view full")
    return {name: Threading.from_parents(window_view(log.parents or {})) for name, log in gold.items()}


def annotated_only(predicted: Logs, gold: Logs) -> Logs:
    """Ignore the predictions for context lines: their links may not join two threads."""
    kept = {}
    for name, log in gold.items():
        own = predicted[name]
        if missing := sorted(log.threads.keys() - own.threads.keys()):
            raise DataError(f"log {name} has no prediction for {len(missing)} of its gold lines: {first_few(missing)}")
        kept[name] = (
            own if own.parents is None else Threading.from_parents({line: own.parents[line] for line in log.threads})
        )
    return kept


def count_logs(predicted: Logs, gold: Logs) -> Counts:
    return np.array([_count_log(predicted[name], log) for name, log in gold.items()], np.float64)


def reduce_counts(counts: Counts) -> dict[str, float]:
    lines, variation, paired, correctness, *rest = map(float, counts)
    link_p, link_r, link_f1 = _precision_recall(*rest[:3])
    exact_p, exact_r, exact_f1 = _precision_recall(*rest[3:])
    return {
        "link_p": link_p,
        "link_r": link_r,
        "link_f1": link_f1,
        "vi": 100 * (1 - variation / lines / math.log(lines)) if lines > 1 else 100.0,
        "one_to_one": 100 * paired / lines,
        "exact_p": exact_p,
        "exact_r": exact_r,
        "exact_f1": exact_f1,
        "tc": 100 * correctness / lines,
    }


def _count_log(predicted: Threading, gold: Threading) -> list[float]:
    overlaps = Overlaps(list(gold.threads.values()), [predicted.threads[line] for line in gold.threads])
    found, wanted = (
        {(line, parent) for line, own in (side.parents or {}).items() for parent in own} for side in (predicted, gold)
    )
    return [
        overlaps.lines,
        overlaps.variation(),
        overlaps.one_to_one(),
        sum(thread_correctness(predicted.threads, gold.threads).values()),
        len(found & wanted),
        len(found),
        len(wanted),
        *overlaps.exact_matches(),
    ]


def thread_correctness(predicted: Mapping[int, int], gold: Mapping[int, int]) -> dict[int, float]:
    """For each line, the F1 of the lines in its window that share its thread (thesis, section 5.2.2)."""
    lines = sorted(gold)
    in_window: Counter[tuple[int | None, int | None]] = Counter()
    scores = {}
    oldest = 0

    def keys(line: int) -> tuple[tuple[int | None, int | None], ...]:
        return (gold[line], predicted[line]), (gold[line], None), (None, predicted[line])

    for line in lines:
        in_window.update(keys(line))
        while lines[oldest] <= line - WINDOW:
            in_window.subtract(keys(lines[oldest]))
            oldest += 1
        both, in_gold, in_predicted = (in_window[key] for key in keys(line))
        scores[line] = 2 * both / (in_gold + in_predicted)
    return scores


def _precision_recall(correct: float, predicted: float, gold: float) -> tuple[float, float, float]:
    if not correct:
        return 0.0, 0.0, 0.0
    return 100 * correct / predicted, 100 * correct / gold, 200 * correct / (predicted + gold)
