"""What each control does to each attribute: the thesis's Figure 2.2."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from textaccess.io.sources import PathLike
from textaccess.plots.figure import open_figure
from textaccess.simplify.sweep import Trial
from textaccess.simplify.tokens import CONTROL_NAMES

_SHARES = ("lev_sim", "copy")  # these end at 1; the others are ratios
_HIGHEST_RATIO = 1.5
_SMOOTHING = 0.04
_DEFAULT_COLOUR = "0.85"


def draw_trials(path: PathLike, default: Trial, trials: Sequence[Trial]) -> None:
    """A row for each control, a column for each attribute, and a curve for each value."""
    controls = list(dict.fromkeys(trial.control for trial in trials if trial.control))
    columns = len(default.measured) + 1
    with open_figure(path, 2.4 * columns + 1.3, 1.9 * len(controls) + 0.6) as figure:
        grid = figure.subplots(len(controls), columns, squeeze=False)
        for control, (*cells, last) in zip(controls, grid, strict=True):
            own = [trial for trial in trials if trial.control == control]
            for attribute, axes in zip(default.measured, cells, strict=True):
                _curves(axes, attribute, default, own)
            cells[0].set_ylabel(f"{CONTROL_NAMES[control]} asked")
            _rates(last, own)
            last.legend(*cells[0].get_legend_handles_labels(), loc="center left", bbox_to_anchor=(1, 0.5))
        for axes, title in zip(
            grid[0], [*(f"{CONTROL_NAMES[name]} achieved" for name in default.measured), "% of outputs"], strict=True
        ):
            axes.set_title(title)
        figure.supxlabel("Curves: the spread over outputs. Dashed lines: the values asked for.", size="medium")


def _curves(axes: Any, attribute: str, default: Trial, trials: Sequence[Trial]) -> None:
    asked = [trial.asked for trial in trials if trial.control == attribute and trial.asked is not None]
    highest = 1.0 if attribute in _SHARES else max([_HIGHEST_RATIO, *asked])
    steps = np.linspace(0, highest, 150)

    def density(trial: Trial) -> Any:
        values = np.clip(trial.measured[attribute], 0, highest)
        return np.exp(-0.5 * ((steps[:, None] - values) / _SMOOTHING) ** 2).mean(axis=1)

    axes.fill_between(steps, density(default), color=_DEFAULT_COLOUR, label="default")
    for number, trial in enumerate(trials):
        axes.plot(steps, density(trial), color=f"C{number}", label=f"{trial.asked:.2f}")
    for number, value in enumerate(asked):
        axes.axvline(value, color=f"C{number}", linestyle="--", linewidth=1)
    axes.set(xlim=(0, highest), ylim=(0, None), yticks=[])


def _rates(axes: Any, trials: Sequence[Trial]) -> None:
    width = 0.8 / len(trials)
    for number, trial in enumerate(trials):
        places = np.arange(2) - 0.4 + (number + 0.5) * width
        bars = axes.bar(places, [trial.truncated, trial.lost_names], width, color=f"C{number}")
        axes.bar_label(bars, fmt="%.0f", size="small")
    axes.set_xticks([0, 1], ["truncated", "lost a name"])
    axes.set_ylim(0, 100)
