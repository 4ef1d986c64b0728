"""Thread Correctness along dialogue properties: the thesis's Figures 5.5 to 5.8 and 6.1 to 6.4."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from textaccess.chat.breakdown import SubRange
from textaccess.chat.properties import PROPERTIES
from textaccess.io.sources import PathLike
from textaccess.plots.figure import open_figure

_MARKERS = "os^Dv"


def draw_breakdowns(path: PathLike, breakdowns: Mapping[str, Mapping[str, Sequence[SubRange]]]) -> None:
    """A panel for each property, and in it a line or a bar for each system."""
    columns = min(2, len(breakdowns))
    rows = math.ceil(len(breakdowns) / columns)
    with open_figure(path, 6 * columns, 3.8 * rows + 0.5) as figure:
        for place, (name, systems) in enumerate(breakdowns.items(), 1):
            marks = _panel(figure.add_subplot(rows, columns, place), name, list(systems.values()))
        figure.legend(marks, list(systems), loc="outside upper center", ncols=2 * columns)


def _panel(axes: Any, name: str, systems: Sequence[Sequence[SubRange]]) -> list[Any]:
    places, width = range(len(systems[0])), 0.7 / len(systems)
    marks = []
    for number, parts in enumerate(systems):
        scores = [math.nan if part.tc is None else part.tc for part in parts]
        if PROPERTIES[name].starts:
            marks += axes.plot(places, scores, marker=_MARKERS[number % len(_MARKERS)], clip_on=False)
        else:
            marks.append(axes.bar([place - 0.35 + (number + 0.5) * width for place in places], scores, width))
    axes.set_xticks(places, [f"{part.range}\nn={part.lines}" for part in systems[0]], size="small")
    axes.set(xlabel=PROPERTIES[name].title, ylabel="Thread Correctness", ylim=(0, 100))
    axes.set_axisbelow(True)
    axes.grid(axis="y", alpha=0.3)
    return marks
