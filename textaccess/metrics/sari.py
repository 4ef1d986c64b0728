"""SARI (Xu et al. 2016): how well n-grams were added, kept and deleted.

Counts are gathered per sentence and reduced apart, so that corpus scores, sentence scores and
resampling share one path.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from textaccess.errors import DataError, UsageError
from textaccess.metrics.ngrams import Ngram, ngrams_by_order

VARIANTS = ("easse", "delete-precision", "paper", "legacy")

# The last three axes: operation (add, keep, delete), n-gram order, and (correct, output, reference).
Counts = NDArray[np.float64]
Ngrams = Counter[Ngram]


@dataclass(frozen=True)
class Sari:
    """SARI and its three parts, each from 0 to 100."""

    sari: float
    add: float
    keep: float
    delete: float


def corpus_sari(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    variant: str = "easse",
) -> Sari:
    """Score `outputs`. `references[i]` holds all the simplifications of `sources[i]`."""
    return score_counts(count_corpus(sources, outputs, references, variant).sum(axis=0), variant)


def count_corpus(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]], variant: str
) -> Counts:
    if variant not in VARIANTS:
        raise UsageError(f"there is no SARI variant {variant!r}; choose from {', '.join(VARIANTS)}")
    if not len(sources) == len(outputs) == len(references) or not sources:
        raise DataError(
            f"got {len(sources)} sources, {len(outputs)} outputs and {len(references)} sets of references; "
            "SARI needs the same number of each, and at least one"
        )
    if any(isinstance(own, str) or not own for own in references):
        raise DataError("each source needs a list of one or more references")
    rows = [_count_sentence(*row, variant) for row in zip(sources, outputs, references, strict=True)]
    return np.array(rows, dtype=np.float64).swapaxes(1, 2)


def score_counts(counts: Counts, variant: str) -> Sari:
    add, keep, delete = (float(score) for score in operation_scores(counts, variant))
    return Sari((add + keep + delete) / 3, add, keep, delete)


def operation_scores(counts: Counts, variant: str) -> NDArray[np.float64]:
    """Reduce counts to add, keep and delete scores along the last axis. Leading axes are kept."""
    precision = _divide(counts[..., 0], counts[..., 1])
    recall = _divide(counts[..., 0], counts[..., 2])
    if variant == "paper":
        precision, recall = precision.mean(axis=-1, keepdims=True), recall.mean(axis=-1, keepdims=True)
    scores = _divide(2 * precision * recall, precision + recall).mean(axis=-1)
    if variant in ("paper", "delete-precision"):
        scores[..., 2] = precision[..., 2, :].mean(axis=-1)
    return 100 * scores


def _count_sentence(source: str, output: str, references: Sequence[str], variant: str) -> list[list[list[int]]]:
    """By order, and then by operation."""
    is_legacy = variant == "legacy"
    source, *others = (text if is_legacy else text.lower() for text in (source, output, *references))
    orders = zip(ngrams_by_order(source, tokenized=is_legacy), *map(ngrams_by_order, others), strict=True)
    return [
        _count_order(Counter(in_source), Counter(in_output), Counter(chain(*in_references)), len(references))
        for in_source, in_output, *in_references in orders
    ]


def _count_order(source: Ngrams, output: Ngrams, pooled: Ngrams, weight: int) -> list[list[int]]:
    added = output.keys() - source.keys()
    total = source.total() * weight
    in_output = {ngram: weight * min(source[ngram], output[ngram]) for ngram in source.keys() & output.keys()}
    in_references = {ngram: min(weight * source[ngram], pooled[ngram]) for ngram in source.keys() & pooled.keys()}
    kept, should_keep = sum(in_output.values()), sum(in_references.values())
    rightly_kept = sum(min(count, in_references.get(ngram, 0)) for ngram, count in in_output.items())
    rightly_deleted = total - kept - should_keep + rightly_kept
    return [
        [len(added & pooled.keys()), len(added), len(pooled) - len(in_references)],
        [rightly_kept, kept, should_keep],
        [rightly_deleted, total - kept, total - should_keep],
    ]


def _divide(top: NDArray[np.float64], bottom: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)
