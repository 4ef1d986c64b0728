"""The dialogue properties of logs: the thesis's Figures 4.1 to 4.6, and three more distributions."""

from typing import Any

from textaccess.chat.properties import PROPERTIES
from textaccess.chat.statistics import AMOUNTS, ChatStatistics
from textaccess.io.sources import PathLike
from textaccess.metrics.distribution import Distribution
from textaccess.plots.figure import COLOURS, open_figure

# The last bar of each histogram also holds everything above it.
_LAST_BARS = {
    "message_words": 40,
    "thread_length": 30,
    "thread_density": 30,
    "antecedent_distance": 30,
    "user_density": 30,
    "user_activity": 30,
}


def draw_statistics(path: PathLike, statistics: ChatStatistics) -> None:
    with open_figure(path, 15, 9) as figure:
        panels = iter(figure.subplots(3, 3).flat)
        for name, last in _LAST_BARS.items():
            _histogram(next(panels), AMOUNTS[name], statistics.measures[name], last)
        for name, shares in statistics.direct_mentions_by.items():
            axes = next(panels)
            labels = [f"{label}\nn={each.n}" for label, each in zip(PROPERTIES[name].labels, shares, strict=True)]
            axes.bar(labels, [100 * (each.mean or 0) for each in shares], color=COLOURS[2])
            axes.set(xlabel=PROPERTIES[name].title, ylabel="% with a direct mention", ylim=(0, 100))
            axes.tick_params("x", labelsize=6.5 if len(labels) > 5 else "small")


def _histogram(axes: Any, title: str, values: Distribution, last: int) -> None:
    axes.set(xlabel=title, ylabel="% of all", xlim=(-1, last + 1))
    if (mean := values.mean) is None:
        axes.text(0.5, 0.5, "not known", ha="center", transform=axes.transAxes)
        return
    heights = [0.0] * (last + 1)
    for value, count in values.counts.items():
        heights[min(max(value, 0), last)] += 100 * count / values.n
    axes.bar(range(last + 1), heights)
    axes.set_xticks(range(0, last + 1, 5), [*map(str, range(0, last, 5)), f"{last}+"])
    axes.axvline(min(mean, last), color=COLOURS[1], linestyle=":", label=f"mean {mean:.2f}, n={values.n}")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 0.97))
