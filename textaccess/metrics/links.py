"""Reply links and threads as the scorer takes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

GOLD_VIEWS = ("full", "window")
WINDOW = 50

Parents = dict[int, set[int]]  # line -> its parents; a thread's first line is its own


@dataclass(frozen=True)
class Threading:
    """One log's threads. `parents` is None where only clusters are known."""

    threads: dict[int, int]  # line -> a label that its thread's lines share
    parents: Parents | None

    @classmethod
    def from_parents(cls, parents: Parents) -> "Threading":
        return cls(connected_lines(parents), parents)


def connected_lines(parents: Mapping[int, Iterable[int]]) -> dict[int, int]:
    """Label each line that has a link with the first line that it is connected to."""
    roots: dict[int, int] = {}

    def root(line: int) -> int:
        while (above := roots.setdefault(line, line)) != line:
            roots[line] = line = roots[above]
        return line

    for line, own in parents.items():
        for parent in own:
            one, other = root(line), root(parent)
            roots[max(one, other)] = min(one, other)
    return {line: root(line) for line in parents}


def window_view(parents: Parents) -> Parents:
    """Keep each line's nearest parent, and make the line a root if that lies outside the window."""
    nearest = {line: max(own) for line, own in parents.items()}
    return {line: {parent if line - parent < WINDOW else line} for line, parent in nearest.items()}
