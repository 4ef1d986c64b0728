"""SARI (Xu et al. 2016): how well n-grams were added, kept and deleted.

Counts are gathered per sentence and reduced apart, so that corpus scores, sentence scores and
resampling share one path.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textaccess.errors import DataError, UsageError

VARIANTS = ("easse", "delete-precision", "paper", "legacy")
MAX_ORDER = 4

# The last three axes: operation (add, keep, delete), n-gram order, and (correct, output, reference).
Counts = NDArray[np.float64]
Ngrams = Counter[tuple[str, ...]]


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
    return np.array(rows, dtype=np.float64)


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


def tokenize(text: str) -> list[str]:
    """The 13a tokens of sacrebleu."""
    return _tokenizer()(text).split()


@cache
def _tokenizer() -> Any:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()


@lru_cache(maxsize=64)
def _ngrams(text: str, lower: bool, tokenized: bool = False) -> list[Ngrams]:
    tokens = text.split() if tokenized else tokenize(text.lower() if lower else text)
    return [
        Counter(zip(*(tokens[start:] for start in range(order)), strict=False)) for order in range(1, MAX_ORDER + 1)
    ]


def _count_sentence(source: str, output: str, references: Sequence[str], variant: str) -> NDArray[Any]:
    lower = variant != "legacy"
    source_orders = _ngrams(source, lower, tokenized=not lower)
    output_orders = _ngrams(output, lower)
    reference_orders = [_ngrams(reference, lower) for reference in references]
    by_order = []
    for order in range(MAX_ORDER):
        pooled: Ngrams = Counter()
        for orders in reference_orders:
            pooled.update(orders[order].elements())
        by_order.append(_count_order(source_orders[order], output_orders[order], pooled, len(references)))
    return np.array(by_order).swapaxes(0, 1)


def _count_order(source: Ngrams, output: Ngrams, pooled: Ngrams, weight: int) -> list[list[int]]:
    added, should_add = output.keys() - source.keys(), pooled.keys() - source.keys()
    total = kept = should_keep = rightly_kept = rightly_deleted = 0
    for ngram, count in source.items():
        in_source = count * weight
        in_output = min(in_source, output.get(ngram, 0) * weight)
        in_references = min(in_source, pooled.get(ngram, 0))
        total += in_source
        kept += in_output
        should_keep += in_references
        rightly_kept += min(in_output, in_references)
        rightly_deleted += in_source - max(in_output, in_references)
    return [
        [len(added & should_add), len(added), len(should_add)],
        [rightly_kept, kept, should_keep],
        [rightly_deleted, total - kept, total - should_keep],
    ]


def _divide(top: NDArray[np.float64], bottom: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)
