"""Scores that compare two partitions of the same lines, from the table of their overlaps."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np


class Overlaps:
    """`cells` counts the lines of each gold thread in each predicted thread."""

    def __init__(self, gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> None:
        self.lines = len(gold)
        self.cells = Counter(zip(gold, predicted, strict=True))
        self.gold, self.predicted = Counter(gold), Counter(predicted)

    def variation(self) -> float:
        """The variation of information, times the number of lines."""
        return sum(
            count * math.log(self.gold[one] * self.predicted[other] / count**2)
            for (one, other), count in self.cells.items()
        )

    def exact_matches(self) -> tuple[int, int, int]:
        """Threads that match exactly, predicted threads, and gold threads. One-line threads do not count."""
        matches = sum(
            1 < count == self.gold[one] == self.predicted[other] for (one, other), count in self.cells.items()
        )
        return (
            matches,
            sum(size > 1 for size in self.predicted.values()),
            sum(size > 1 for size in self.gold.values()),
        )

    def one_to_one(self) -> int:
        """The most lines that a one-to-one pairing of threads can get right."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import min_weight_full_bipartite_matching

        rows, columns = ({label: at for at, label in enumerate(sizes)} for sizes in (self.gold, self.predicted))
        # Each gold thread also gets a column of its own, so that it may stay unpaired. Weights are one too high.
        entries = [(rows[one], columns[other], count + 1) for (one, other), count in self.cells.items()]
        entries += [(row, len(columns) + row, 1) for row in rows.values()]
        at_row, at_column, weights = np.array(entries, np.int32).T
        table = csr_array((weights, (at_row, at_column)))
        return int(table[min_weight_full_bipartite_matching(table, maximize=True)].sum()) - len(rows)

    def adjusted_rand(self) -> float:
        both, gold, predicted = (
            sum(math.comb(count, 2) for count in counts.values()) for counts in (self.cells, self.gold, self.predicted)
        )
        expected = gold * predicted / max(1, math.comb(self.lines, 2))
        return 1.0 if both == gold == predicted else (both - expected) / ((gold + predicted) / 2 - expected)

    def mutual_information(self) -> tuple[float, float]:
        """NMI, normalised by the mean of the two entropies, and AMI, by the larger."""
        if len(self.cells) == len(self.gold) == len(self.predicted):
            return 1.0, 1.0
        gold, predicted, joint = (self._entropy(counts) for counts in (self.gold, self.predicted, self.cells))
        mutual, highest, expected = (
            gold + predicted - joint,
            max(gold, predicted),
            self._expected_information(),
        )
        return 2 * mutual / (gold + predicted), (mutual - expected) / (highest - expected)

    def _entropy(self, counts: Counter) -> float:
        return -sum(count / self.lines * math.log(count / self.lines) for count in counts.values())

    def _expected_information(self) -> float:
        """Vinh et al. 2010. Threads of one size add the same, so each two sizes are worked out once."""
        n = self.lines
        log_factorial = np.concatenate([[0.0], np.cumsum(np.log(np.arange(1, n + 1)))])
        total = 0.0
        predicted_sizes = Counter(self.predicted.values())
        for a, gold_threads in Counter(self.gold.values()).items():
            for b, predicted_threads in predicted_sizes.items():
                shared = np.arange(max(1, a + b - n), min(a, b) + 1)
                ways = log_factorial[[a, b, n - a, n - b]].sum() - log_factorial[n]
                chance = np.exp(ways - log_factorial[[shared, a - shared, b - shared, n - a - b + shared]].sum(axis=0))
                total += gold_threads * predicted_threads * float(chance @ (shared / n * np.log(n * shared / (a * b))))
        return total
