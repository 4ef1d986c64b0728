"""A mean and a spread that need no list of the values."""

import math
from collections import Counter


class Distribution:
    """Of whole numbers. With yes as 1 and no as 0, the mean is a share."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()

    def add(self, value: int) -> None:
        self.counts[int(value)] += 1

    @property
    def n(self) -> int:
        return self.counts.total()

    @property
    def mean(self) -> float | None:
        return sum(value * count for value, count in self.counts.items()) / self.n if self.counts else None

    def summary(self) -> dict[str, float | None]:
        """`sd` is the population's. With no values, it and the mean are None."""
        if (mean := self.mean) is None:
            return {"mean": None, "sd": None, "n": 0}
        squares = sum((value - mean) ** 2 * count for value, count in self.counts.items())
        return {"mean": mean, "sd": math.sqrt(squares / self.n), "n": self.n}
